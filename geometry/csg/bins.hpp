#pragma once
#include "geometry/csg/patch.hpp"

namespace tilewright::csg {

/// Divides space into columns on a square grid, so that work on a level stays local, linear and parallel.
class Bins {
 public:
  /// The grid covers `core`, and its outer bins stretch to `bounds`. A `side` of 0 gives one bin.
  Bins(const Box& bounds, const Box& core, Coordinate side);

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(columns_) * rows_; }
  [[nodiscard]] Box region(std::size_t bin) const;

  /// Calls `visit` for each bin that the box overlaps or touches.
  template <class Visit>
  void for_each_touching(const Box& box, Visit visit) const {
    const auto [left, right] = touched(box, 0, columns_);
    const auto [top, bottom] = touched(box, 2, rows_);
    for (int row = top; row < bottom; ++row) {
      for (int column = left; column < right; ++column)
        visit(static_cast<std::size_t>(row) * columns_ + column);
    }
  }

  [[nodiscard]] std::int64_t count_touching(const Box& box) const {
    const auto [left, right] = touched(box, 0, columns_);
    const auto [top, bottom] = touched(box, 2, rows_);
    return std::int64_t{right - left} * (bottom - top);
  }

  /// For the patches of one bin, given those of all.
  [[nodiscard]] Stitcher stitcher(std::size_t bin, std::span<const std::vector<Patch>> patches) const;
  /// The bin whose column has this point, or the nearest.
  [[nodiscard]] std::size_t holding(Coordinate x, Coordinate z) const {
    return static_cast<std::size_t>(index(z, 2, rows_)) * columns_ + index(x, 0, columns_);
  }

 private:
  [[nodiscard]] int index(Coordinate at, std::size_t axis, int count) const {
    return std::clamp(floor_divide(at - origin_[axis], side_), 0, count - 1);
  }

  /// The first column or row, and the one after the last.
  [[nodiscard]] std::array<int, 2> touched(const Box& box, std::size_t axis, int count) const {
    return {index(box.low[axis] - 1, axis, count), index(box.high[axis], axis, count) + 1};
  }

  Box bounds_;
  Point origin_;
  Coordinate side_;
  int columns_ = 1;
  int rows_ = 1;
};

}  // namespace tilewright::csg
