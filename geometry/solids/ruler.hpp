#pragma once
#include <Eigen/Geometry>

#include "geometry/csg/exact/plane.hpp"

namespace tilewright {

/// One of a shape's own coordinates as an integer function of the grid's: `normal` · p + `offset`, in units
/// of `kUnit`, which are about 0.2 µm.
///
/// A shape's corners are whole numbers on its rulers, and the plane through two of them is a sum of two
/// rulers. So facets that should share a corner or an edge do so exactly, however the shape is turned.
struct Ruler {
  static constexpr std::int64_t kUnit = csg::kNormalLength >> 9;

  /// Measures coordinate `axis` of `frame`, most truly near the point `about` of that frame. A ruler that is
  /// nearly along one of the grid's axes over `extent` metres becomes exactly so.
  static Ruler of(const Eigen::Affine3d& frame, int axis, const Eigen::Vector3d& about, double extent);

  /// Its reading at a value of the coordinate. A face along an axis is put on the grid, as a box's is.
  [[nodiscard]] std::int64_t reading(double value, bool is_face) const;
  [[nodiscard]] double value_at(std::int64_t reading) const {
    return (static_cast<double>(reading) - at_zero) / rate;
  }

  /// The half-space below a reading.
  [[nodiscard]] csg::Plane below(std::int64_t reading) const;

  std::array<std::int64_t, 3> normal{};
  std::int64_t offset = 0;
  double at_zero = 0;
  double rate = 0;
};

/// Readings on two rulers.
using Reading = std::array<std::int64_t, 2>;

/// The half-space on the left of the line from one point to another. Requires: they differ.
csg::Plane left_of(const Ruler& first, const Ruler& second, const Reading& from, const Reading& to);

}  // namespace tilewright
