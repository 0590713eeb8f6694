#include "geometry/nav/ground.hpp"

#include <algorithm>
#include <numeric>

namespace tilewright::nav {
namespace {

/// A float that stands for a line of the lattice is put back on it.
double to_lattice(float metres) {
  const double steps = static_cast<double>(metres) * kStepsPerMetre;
  const double whole = std::floor(steps + 0.5);
  return std::abs(steps - whole) < 3e-3 ? whole : steps;
}

}  // namespace

std::optional<double> height_at(const Corners& triangle, double x, double z) {
  constexpr double kSlack = 1e-7;
  Eigen::Vector3d weights;
  for (int i = 0; i < 3; ++i) {
    const Eigen::Vector3d& a = triangle[(i + 1) % 3];
    const Eigen::Vector3d& b = triangle[(i + 2) % 3];
    weights[i] = (a.x() - x) * (b.z() - z) - (a.z() - z) * (b.x() - x);
  }
  const double whole = weights.sum();
  if (std::abs(whole) < 1e-12 || (weights / whole).minCoeff() < -kSlack) return std::nullopt;
  return weights.dot(Eigen::Vector3d(triangle[0].y(), triangle[1].y(), triangle[2].y())) / whole;
}

Facet::Facet(const Corners& points, double stretch)
    : corners(points),
      low(points[0].cwiseMin(points[1]).cwiseMin(points[2])),
      high(points[0].cwiseMax(points[1]).cwiseMax(points[2])) {
  const Eigen::Vector3d across = (points[1] - points[0]).cross(points[2] - points[0]);
  for (int axis = 0; axis < 3; ++axis) {
    if (low[axis] != high[axis] || across[axis] == 0) continue;
    normal[axis] = across[axis] > 0 ? 1 : -1;
    is_along_axis = true;
    return;
  }
  const Eigen::Vector3d unit = Eigen::Vector3d(across.x(), across.y() / stretch, across.z()).normalized();
  normal = (unit.array().abs() < 1e-4).select(0, unit);
  is_along_axis = (normal.array() != 0).count() == 1;
}

bool is_buried(std::span<const Facet* const> facets, const Eigen::Vector3d& point) {
  double lowest = 1e9;
  bool looks_up = false;
  for (const Facet* facet : facets) {
    if (point.x() < facet->low.x() || point.x() > facet->high.x() || point.z() < facet->low.z() ||
        point.z() > facet->high.z())
      continue;
    const std::optional<double> y = height_at(facet->corners, point.x(), point.z());
    if (!y || *y < point.y() || *y > lowest) continue;
    lowest = *y;
    looks_up = facet->normal.y() > 0;
  }
  return looks_up;
}

Ground::Ground(const WeldedMesh& mesh, const Agent& agent)
    : mesh_(mesh), agent_(agent), margin_(whole_radius(agent) + 1) {
  Eigen::AlignedBox2d bounds;
  points_.reserve(mesh.positions.size());
  for (const Float3& at : mesh.positions) {
    const Eigen::Vector3d& point = points_.emplace_back(to_lattice(at[0]), at[1], to_lattice(at[2]));
    bounds.extend(Eigen::Vector2d(point.x(), point.z()));
  }
  if (!bounds.isEmpty()) {
    first_ = (bounds.min() / kSquareSide).array().floor().cast<int>();
    count_ = ((bounds.max() / kSquareSide).array().ceil().cast<int>() - first_.array()).max(1);
  }
  const auto for_each_entry = [&](const auto& visit) {
    for (std::uint32_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
      const Facet each = facet(triangle);
      const bool is_narrow = each.high.x() - each.low.x() < kSquareSide;
      const int last = index_of(each.high.z() + margin(), 1);
      for (int row = index_of(each.low.z() - margin(), 1); row <= last; ++row) {
        const double top = (first_.y() + row) * kSquareSide;
        for_each_in_row(row,
                        is_narrow ? std::array{each.low.x(), each.high.x()}
                                  : each.range_of(0, 2, top - margin() - 1, top + kSquareSide + margin() + 1),
                        [&](std::size_t square) { visit(square, triangle); });
      }
    }
  };
  starts_.resize(static_cast<std::size_t>(count_.prod()) + 1);
  std::vector<std::array<std::uint32_t, 2>> entries;
  entries.reserve(mesh.indices.size());
  for_each_entry([&](std::size_t square, std::uint32_t triangle) {
    ++starts_[square];
    entries.push_back({static_cast<std::uint32_t>(square), triangle});
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  triangles_.resize(entries.size());
  for (const auto [square, triangle] : entries) triangles_[--starts_[square]] = triangle;
}

Eigen::Vector2i Ground::origin_of(std::size_t square) const {
  const auto index = static_cast<int>(square);
  return (first_ + Eigen::Vector2i(index % count_.x(), index / count_.x())) * kSquareSide;
}

Facet Ground::facet(std::size_t triangle) const {
  const std::uint32_t* corners = &mesh_.indices[3 * triangle];
  return {{points_[corners[0]], points_[corners[1]], points_[corners[2]]}, kStepsPerMetre};
}

void Ground::facets_of(std::size_t square, std::vector<Facet>& facets) const {
  facets.clear();
  for (std::size_t i = starts_[square]; i < starts_[square + 1]; ++i) facets.push_back(facet(triangles_[i]));
}

std::vector<double> Ground::footholds_at(double x, double z) const {
  // A point on the line between two cells is taken to lie just inside one of them.
  x = x * kStepsPerMetre + 0.011;
  z = z * kStepsPerMetre + 0.007;
  const std::size_t square = static_cast<std::size_t>(index_of(z, 1)) * count_.x() + index_of(x, 0);
  struct Hit {
    double y;
    bool looks_down;
    bool is_walkable;
  };
  std::vector<Hit> hits;
  for (std::size_t i = starts_[square]; i < starts_[square + 1]; ++i) {
    const Facet each = facet(triangles_[i]);
    if (each.normal.y() == 0 || !height_at(each.corners, x, z)) continue;
    const double y = *height_at(each.corners, x, z) +
                     (each.normal.x() * 0.011 + each.normal.z() * 0.007) / kStepsPerMetre / each.normal.y();
    // What stands on a surface comes after it.
    hits.push_back({y + (each.normal.y() < 0 ? kHeightSlack : 0), each.normal.y() < 0, each.is_walkable()});
  }
  std::ranges::sort(hits, {}, &Hit::y);
  std::vector<double> heights;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const bool is_clear =
        i + 1 == hits.size() || (hits[i + 1].looks_down && hits[i + 1].y - hits[i].y >= agent_.height);
    if (hits[i].is_walkable && is_clear) heights.push_back(hits[i].y);
  }
  return heights;
}

}  // namespace tilewright::nav
