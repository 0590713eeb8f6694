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
    for (int row = index(box.low[2] - 1, 2, rows_); row <= index(box.high[2], 2, rows_); ++row) {
      for (int column = index(box.low[0] - 1, 0, columns_); column <= index(box.high[0], 0, columns_);
           ++column) {
        visit(static_cast<std::size_t>(row) * columns_ + column);
      }
    }
  }

  [[nodiscard]] std::int64_t count_touching(const Box& box) const {
    return std::int64_t{index(box.high[2], 2, rows_) - index(box.low[2] - 1, 2, rows_) + 1} *
           (index(box.high[0], 0, columns_) - index(box.low[0] - 1, 0, columns_) + 1);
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

  Box bounds_;
  Point origin_;
  Coordinate side_;
  int columns_ = 1;
  int rows_ = 1;
};

}  // namespace tilewright::csg
