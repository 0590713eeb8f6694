#include "geometry/csg/bins.hpp"

namespace tilewright::csg {

Bins::Bins(const Box& bounds, const Box& core, Coordinate side)
    : bounds_(bounds), origin_(core.low), side_(side > 0 ? side : kMetre) {
  if (side == 0) return;
  columns_ = std::max(1, (core.high[0] - core.low[0] + side - 1) / side);
  rows_ = std::max(1, (core.high[2] - core.low[2] + side - 1) / side);
}

Box Bins::region(std::size_t bin) const {
  Box box = bounds_;
  const auto narrow = [&](std::size_t axis, int at, int count) {
    if (at > 0) box.low[axis] = origin_[axis] + at * side_;
    if (at + 1 < count) box.high[axis] = origin_[axis] + (at + 1) * side_;
  };
  narrow(0, static_cast<int>(bin) % columns_, columns_);
  narrow(2, static_cast<int>(bin) / columns_, rows_);
  return box;
}

Stitcher Bins::stitcher(std::size_t bin, std::span<const std::vector<Patch>> patches) const {
  const Box own = region(bin);
  const auto touches = [&own](const Box& box) { return !box.grown(1).intersection(own).empty(); };
  std::vector<Point> corners;
  for_each_touching(own, [&](std::size_t other) {
    for (const Patch& patch : patches[other]) {
      if (!touches(patch.area)) continue;
      for (const Point& corner : corners_of(patch)) corners.push_back(corner);
    }
  });
  return Stitcher(std::move(corners));
}

}  // namespace tilewright::csg
