#include "geometry/csg/hull.hpp"

#include <set>

namespace tilewright::csg {
namespace {

struct HullFace {
  HullTriangle corners;
  Plane plane;
  std::vector<Point> outside;  // the farthest first
  double farthest = 0;

  HullFace(const Point& a, const Point& b, const Point& c)
      : corners{a, b, c}, plane(plane_through(corners)) {}

  /// Its sign is exact.
  [[nodiscard]] double height_of(const Point& point) const {
    Int128 sum = plane.offset;
    for (std::size_t i = 0; i < 3; ++i) sum += Int128{plane.normal[i]} * point[i];
    return sum == 0 ? 0 : static_cast<double>(sum) / twice_area();
  }

  [[nodiscard]] double twice_area() const {
    double sum = 0;
    for (const std::int64_t part : plane.normal) sum += static_cast<double>(part) * static_cast<double>(part);
    return std::sqrt(sum);
  }
};

/// Gives each point to one face that it lies outside.
void hand_out(std::span<const Point> points, std::span<HullFace> faces) {
  for (const Point& point : points) {
    for (HullFace& face : faces) {
      const double height = face.height_of(point);
      if (height <= 0) continue;
      face.outside.push_back(point);
      if (height > face.farthest) std::swap(face.outside.front(), face.outside.back());
      face.farthest = std::max(face.farthest, height);
      break;
    }
  }
}

std::vector<HullFace> first_tetrahedron(std::span<const Point> points) {
  const auto [least, most] = std::ranges::minmax(points);
  const Point a = least;
  Point b = most;
  Point c = std::ranges::max(points, {}, [&](const Point& p) { return HullFace(a, b, p).twice_area(); });
  const HullFace base(a, b, c);
  const Point d = std::ranges::max(points, {}, [&](const Point& p) { return std::abs(base.height_of(p)); });
  if (base.height_of(d) == 0) return {};
  if (base.height_of(d) > 0) std::swap(b, c);
  return {{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}};
}

}  // namespace

Plane plane_through(const HullTriangle& triangle) {
  const auto& [a, b, c] = triangle;
  Plane plane;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t u = (i + 1) % 3;
    const std::size_t v = (i + 2) % 3;
    plane.normal[i] = std::int64_t{b[u] - a[u]} * (c[v] - a[v]) - std::int64_t{b[v] - a[v]} * (c[u] - a[u]);
    plane.offset -= Int128{plane.normal[i]} * a[i];
  }
  return plane;
}

std::vector<HullTriangle> convex_hull(std::span<const Point> points) {
  std::vector<HullFace> faces = points.empty() ? std::vector<HullFace>() : first_tetrahedron(points);
  if (faces.empty()) return {};
  hand_out(points, faces);
  for (std::size_t corners = 4; corners < kMostHullCorners; ++corners) {
    const HullFace& highest = *std::ranges::max_element(faces, {}, &HullFace::farthest);
    if (highest.outside.empty()) break;
    const Point apex = highest.outside.front();

    const auto seen =
        std::ranges::stable_partition(faces, [&](const HullFace& face) { return face.height_of(apex) <= 0; });
    std::set<std::pair<Point, Point>> edges;
    std::vector<Point> orphans;
    for (const HullFace& face : seen) {
      for (std::size_t i = 0; i < 3; ++i) edges.emplace(face.corners[i], face.corners[(i + 1) % 3]);
      orphans.insert(orphans.end(), face.outside.begin(), face.outside.end());
    }
    faces.erase(seen.begin(), seen.end());
    const std::size_t kept = faces.size();
    for (const auto& [from, to] : edges) {
      if (!edges.contains({to, from})) faces.emplace_back(from, to, apex);
    }
    hand_out(orphans, std::span(faces).subspan(kept));
  }

  std::vector<HullTriangle> triangles;
  triangles.reserve(faces.size());
  for (const HullFace& face : faces) triangles.push_back(face.corners);
  return triangles;
}

}  // namespace tilewright::csg
