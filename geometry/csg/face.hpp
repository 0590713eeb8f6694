#pragma once
#include <compare>
#include <vector>

#include "geometry/csg/exact/plane.hpp"

namespace tilewright::csg {

/// What must be equal for two faces to merge.
struct Label {
  int chunk = 0;
  int surface = 0;
  int alignment = 0;  ///< Of the image: a wall's shift along its run, or the bits of a floor's `Orientation`.
  Coordinate floor = 0;  ///< Where the bottom row of a wall's image lies.

  auto operator<=>(const Label&) const = default;
};

/// Names the caller's chart: the UVs and normals of a face that is not simply mapped by its plane.
struct ChartRef {
  std::uint64_t digest = 0;  ///< Faces merge only if this is equal too. They then keep the chart of one.
  int body = -1;
  int index = -1;
};

/// A part of the boundary that lies in one plane, in triangles. It is all that meshes, collision and relief
/// know of the CSG. It may have holes and several islands, and its edges meet its neighbours' exactly.
struct PlanarFace {
  Label label;
  ChartRef chart;
  Double3 normal{};           ///< Of length 1, from solid into air.
  std::vector<Point> points;  ///< On a lattice that all the faces of one boundary share.
  /// Indices into `points`, counter-clockwise seen from the air. None is empty.
  std::vector<std::uint32_t> triangles;
};

/// The side whose direction is nearest to a normal's.
inline Side nearest_side(const Double3& normal) {
  std::size_t axis = std::abs(normal[1]) > std::abs(normal[0]) ? 1 : 0;
  if (std::abs(normal[2]) > std::abs(normal[axis])) axis = 2;
  return side_of(axis, normal[axis] > 0);
}

inline bool in_line(const Point& a, const Point& b, const Point& c) {
  const auto product = [&](std::size_t i, std::size_t k) {
    return std::int64_t{b[i] - a[i]} * (c[k] - a[k]);
  };
  return product(0, 1) == product(1, 0) && product(1, 2) == product(2, 1) && product(2, 0) == product(0, 2);
}

inline bool is_along_axis(const Double3& normal) { return std::ranges::count(normal, 0.0) == 2; }

inline Double3 normal_of(Side side) {
  Double3 normal{};
  normal[axis_of(side)] = is_positive(side) ? 1 : -1;
  return normal;
}

}  // namespace tilewright::csg
