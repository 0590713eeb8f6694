#include "geometry/csg/patch.hpp"

namespace tilewright::csg {
namespace {

Point with_last(const Point& point, std::size_t axis) {
  return {point[(axis + 1) % 3], point[(axis + 2) % 3], point[axis]};
}

}  // namespace

Stitcher::Stitcher(std::vector<Point> corners) {
  std::ranges::sort(corners);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  for (std::size_t axis = 0; axis < 2; ++axis) {
    along_[axis].reserve(corners.size());
    for (const Point& corner : corners) along_[axis].push_back(with_last(corner, axis));
    std::ranges::sort(along_[axis]);
  }
  along_[2] = std::move(corners);
}

void Stitcher::append_between(const Point& from, const Point& to, std::size_t axis,
                              std::vector<Point>& outline) const {
  const Point end = with_last(to, axis);
  for (auto at = std::ranges::upper_bound(along_[axis], with_last(from, axis));
       at != along_[axis].end() && *at < end; ++at) {
    outline.emplace_back(from)[axis] = (*at)[2];
  }
}

// Two chains run from the least corner to the greatest, and triangles zip them together. No edge of one chain
// is in line with an inner vertex of the other, which is why none is empty.
void Stitcher::triangulate(const Patch& patch, PlanarFace& face) const {
  face.label = patch.label;
  face.normal = normal_of(patch.side);
  std::vector<Point>& outline = face.points;
  std::vector<std::uint32_t>& triangles = face.triangles;
  const std::size_t u = (axis_of(patch.side) + 1) % 3;
  const std::size_t v = (axis_of(patch.side) + 2) % 3;
  const std::array<Point, 4> corners = corners_of(patch);
  outline.assign({corners[0], corners[2]});
  const auto add_chain = [&](const Point& bend, std::size_t first_axis, std::size_t second_axis) {
    append_between(corners[0], bend, first_axis, outline);
    outline.push_back(bend);
    append_between(bend, corners[2], second_axis, outline);
    return static_cast<std::uint32_t>(outline.size() - 1);
  };
  const std::uint32_t right_end = add_chain(corners[1], u, v);
  const std::uint32_t left_end = add_chain(corners[3], v, u);

  triangles.clear();
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    triangles.insert(triangles.end(), {a, is_positive(patch.side) ? b : c, is_positive(patch.side) ? c : b});
  };
  const auto progress = [&](std::uint32_t index) { return outline[index][u] + outline[index][v]; };
  std::uint32_t right = 2;
  std::uint32_t left = right_end + 1;
  add(0, right, left);
  while (right < right_end || left < left_end) {
    const bool on_right =
        left == left_end || (right < right_end && progress(right + 1) <= progress(left + 1));
    add(right, (on_right ? right : left) + 1, left);
    ++(on_right ? right : left);
  }
  add(right, 1, left);
}

}  // namespace tilewright::csg
