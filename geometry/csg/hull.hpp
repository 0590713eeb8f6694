#pragma once
#include <span>
#include <vector>

#include "geometry/csg/exact/plane.hpp"

namespace tilewright::csg {

/// The most corners that physics engines commonly take in a convex collider.
inline constexpr std::size_t kMostHullCorners = 255;

/// Counter-clockwise seen from outside.
using HullTriangle = std::array<Point, 3>;

Plane plane_through(const HullTriangle& triangle);

/// The convex hull of some points, or nothing if they lie in one plane. It is Quickhull (Barber and others
/// 1996), always adding the farthest point, and stops at `kMostHullCorners`.
std::vector<HullTriangle> convex_hull(std::span<const Point> points);

}  // namespace tilewright::csg
