#include "geometry/csg/brush/delaunay.hpp"

namespace tilewright::csg {
namespace {

std::uint32_t next_in_triangle(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

/// Whether the triangles a, b, c and b, a, d are better divided from c to d.
bool gains_by_flip(const FlatPoint& a, const FlatPoint& b, const FlatPoint& c, const FlatPoint& d) {
  if (twice_area(a, d, c) <= 0 || twice_area(d, b, c) <= 0) return false;
  const auto first = static_cast<double>(twice_area(a, b, c));
  const auto second = static_cast<double>(twice_area(b, a, d));
  if (first <= 0 || second <= 0) return true;
  // The angles at c and d must pass a half turn, by enough that corners on one circle are left alone.
  const auto cosine = [&](const FlatPoint& p) {
    return static_cast<double>((a[0] - p[0]) * (b[0] - p[0]) + (a[1] - p[1]) * (b[1] - p[1]));
  };
  const double at_c = cosine(c) * second;
  const double at_d = cosine(d) * first;
  return at_c + at_d < -0.01 * (std::abs(at_c) + std::abs(at_d));
}

}  // namespace

void DelaunayFlipper::pair(std::uint32_t edge, std::uint32_t twin) {
  twins_[edge] = twin;
  if (twin != kBoundary) twins_[twin] = edge;
}

void DelaunayFlipper::find_twins(std::span<const std::uint32_t> triangles) {
  sorted_.clear();
  for (std::uint32_t edge = 0; edge < triangles.size(); ++edge) {
    const auto [low, high] = std::minmax(triangles[edge], triangles[next_in_triangle(edge)]);
    sorted_.emplace_back(std::uint64_t{low} << 32U | high, edge);
  }
  std::ranges::sort(sorted_);
  twins_.assign(triangles.size(), kBoundary);
  doubtful_.clear();
  for (std::size_t i = 0; i + 1 < sorted_.size(); ++i) {
    const std::uint32_t edge = sorted_[i].second;
    const std::uint32_t other = sorted_[i + 1].second;
    if (sorted_[i].first != sorted_[i + 1].first || triangles[edge] == triangles[other]) continue;
    pair(edge, other);
    doubtful_.push_back(edge);
    ++i;
  }
}

void DelaunayFlipper::improve(std::span<const FlatPoint> points, std::span<std::uint32_t> triangles) {
  if (triangles.size() <= 3) return;
  find_twins(triangles);
  // A comb of long teeth could take quadratic time, and is valid wherever this stops.
  std::size_t flips_left = 32 * triangles.size();
  while (!doubtful_.empty() && flips_left > 0) {
    const std::uint32_t ab = doubtful_.back();
    doubtful_.pop_back();
    const std::uint32_t ba = twins_[ab];
    if (ba == kBoundary) continue;
    const std::uint32_t bc = next_in_triangle(ab);
    const std::uint32_t ca = next_in_triangle(bc);
    const std::uint32_t ad = next_in_triangle(ba);
    const std::uint32_t db = next_in_triangle(ad);
    if (!gains_by_flip(points[triangles[ab]], points[triangles[ba]], points[triangles[ca]],
                       points[triangles[db]]))
      continue;
    // The triangles become d, b, c and c, a, d.
    triangles[ab] = triangles[db];
    triangles[ba] = triangles[ca];
    pair(ab, twins_[db]);
    pair(ba, twins_[ca]);
    pair(ca, db);
    doubtful_.insert(doubtful_.end(), {ab, bc, ba, ad});
    --flips_left;
  }
}

}  // namespace tilewright::csg
