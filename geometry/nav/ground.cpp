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

std::array<double, 2> Facet::across(double from, double to) const {
  std::array span{high(0), low(0)};
  const auto extend = [&span](double x) { span = {std::min(span[0], x), std::max(span[1], x)}; };
  for (std::size_t i = 0; i < 3; ++i) {
    const Eigen::Vector3d& a = corners[i];
    const Eigen::Vector3d& b = corners[(i + 1) % 3];
    if (a.z() >= from && a.z() <= to) extend(a.x());
    for (const double z : {from, to}) {
      if ((a.z() < z) != (b.z() < z)) extend(a.x() + (b.x() - a.x()) * (z - a.z()) / (b.z() - a.z()));
    }
  }
  return span;
}

Ground::Ground(const WeldedMesh& mesh, const Agent& agent) : mesh_(mesh), agent_(agent) {
  Eigen::AlignedBox2d bounds;
  for (const Float3& at : mesh.positions) bounds.extend(Eigen::Vector2d(to_lattice(at[0]), to_lattice(at[2])));
  if (!bounds.isEmpty()) {
    first_ = (bounds.min() / kSquareSide).array().floor().cast<int>();
    count_ = ((bounds.max() / kSquareSide).array().ceil().cast<int>() - first_.array()).max(1);
  }
  const auto for_each_entry = [&](const auto& visit) {
    for (std::uint32_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
      Facet flat;
      for (std::size_t i = 0; i < 3; ++i) {
        const Float3& at = mesh.positions[mesh.indices[3 * std::size_t{triangle} + i]];
        flat.corners[i] = Eigen::Vector3d(at[0], 0, at[2]) * kStepsPerMetre;
      }
      const bool is_narrow = flat.high(0) - flat.low(0) < kSquareSide;
      for (int row = index_of(flat.low(2) - margin(), 1); row <= index_of(flat.high(2) + margin(), 1); ++row) {
        const double top = (first_.y() + row) * kSquareSide;
        for_each_in_row(row,
                        is_narrow ? std::array{flat.low(0), flat.high(0)}
                                  : flat.across(top - margin() - 1, top + kSquareSide + margin() + 1),
                        [&](std::size_t square) { visit(square, triangle); });
      }
    }
  };
  starts_.resize(static_cast<std::size_t>(count_.prod()) + 1);
  for_each_entry([this](std::size_t square, std::uint32_t /*triangle*/) { ++starts_[square]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  triangles_.resize(starts_.back());
  for_each_entry([this](std::size_t square, std::uint32_t triangle) { triangles_[--starts_[square]] = triangle; });
}

Eigen::Vector2i Ground::origin_of(std::size_t square) const {
  const auto index = static_cast<int>(square);
  return (first_ + Eigen::Vector2i(index % count_.x(), index / count_.x())) * kSquareSide;
}

Facet Ground::facet(std::size_t triangle) const {
  Facet facet;
  Corners metres;
  for (std::size_t i = 0; i < 3; ++i) {
    const Float3& at = mesh_.positions[mesh_.indices[3 * triangle + i]];
    metres[i] = {at[0], at[1], at[2]};
    facet.corners[i] = {to_lattice(at[0]), at[1], to_lattice(at[2])};
  }
  const Eigen::Vector3d normal = (metres[1] - metres[0]).cross(metres[2] - metres[0]).normalized();
  facet.normal = (normal.array().abs() < 1e-4).select(0, normal);
  return facet;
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
