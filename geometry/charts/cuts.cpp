#include "geometry/charts/cuts.hpp"

#include <numbers>
#include <unordered_map>

#include "geometry/csg/box_tree.hpp"

namespace tilewright::charts {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;

double wedge(const Vector2d& a, const Vector2d& b) { return a.x() * b.y() - a.y() * b.x(); }

csg::Box box_round(std::span<const Vector2d> points, double margin) {
  Eigen::AlignedBox2d box;
  for (const Vector2d& point : points) box.extend(point);
  const auto at = [](double metres) { return csg::snap(std::clamp(metres, -5e4, 5e4)); };
  return {{at(box.min().x() - margin), at(box.min().y() - margin), 0},
          {at(box.max().x() + margin), at(box.max().y() + margin), 0}};
}

/// Calls `visit` once for each two boxes that touch.
template <class Visit>
void for_each_pair(std::span<const csg::Box> boxes, const Visit& visit) {
  csg::BoxTree tree;
  tree.build(boxes);
  for (std::uint32_t a = 0; a < boxes.size(); ++a) {
    tree.for_each_touching(boxes[a], [&](std::uint32_t b) {
      if (a < b) visit(a, b);
    });
  }
}

using FlatTriangle = std::array<Vector2d, 3>;

bool has_separating_edge(const FlatTriangle& a, const FlatTriangle& b) {
  constexpr double kSlack = 1e-6;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vector2d edge = a[(i + 1) % 3] - a[i];
    const double deepest =
        std::max({wedge(edge, b[0] - a[i]), wedge(edge, b[1] - a[i]), wedge(edge, b[2] - a[i])});
    if (deepest <= kSlack * edge.lpNorm<1>()) return true;
  }
  return false;
}

std::optional<Cut> cut_at_overlap(std::span<const Face> faces, const Island& island) {
  std::vector<FlatTriangle> flat;
  std::vector<csg::Box> boxes;
  for (const int face : island.faces) {
    const auto& [a, b, c] = faces[face].corners;
    flat.push_back({island.axes * a, island.axes * b, island.axes * c});
    boxes.push_back(box_round(flat.back(), 0));
  }
  std::optional<Cut> cut;
  for_each_pair(boxes, [&](std::uint32_t a, std::uint32_t b) {
    if (cut || has_separating_edge(flat[a], flat[b]) || has_separating_edge(flat[b], flat[a])) return;
    const Vector3d first = faces[island.faces[a]].centre();
    const Vector3d second = faces[island.faces[b]].centre();
    cut = Cut((second - first).normalized(), (first + second) / 2);
  });
  return cut;
}

/// The island lies to its left.
struct RimEdge {
  std::array<Vector2d, 2> ends;
  Vector2d along;
  double length = 0;
  int loop = -1;
  double start = 0;  // metres along the loop
};

struct Rim {
  std::vector<RimEdge> edges;
  std::vector<double> loop_lengths;
};

Rim trace_rim(std::span<const Face> faces, const Island& island) {
  Rim rim;
  std::unordered_map<std::uint32_t, std::size_t> leaving;
  for (const auto [face, edge] : island.rim) {
    leaving[faces[face].points[edge]] = rim.edges.size();
    const Vector2d from = island.axes * faces[face].corners[edge];
    const Vector2d to = island.axes * faces[face].corners[(edge + 1) % 3];
    rim.edges.push_back({{from, to}, (to - from).normalized(), (to - from).norm()});
  }
  for (std::size_t first = 0; first < rim.edges.size(); ++first) {
    if (rim.edges[first].loop >= 0) continue;
    double length = 0;
    for (std::size_t at = first; rim.edges[at].loop < 0;) {
      rim.edges[at].loop = static_cast<int>(rim.loop_lengths.size());
      rim.edges[at].start = length;
      length += rim.edges[at].length;
      const auto next = leaving.find(faces[island.rim[at][0]].points[(island.rim[at][1] + 1) % 3]);
      if (next != leaving.end()) at = next->second;
    }
    rim.loop_lengths.push_back(length);
  }
  return rim;
}

/// Two edges of the rim face each other across a slit if one texel can lie under both. Light runs round a
/// post or a shallow notch anyway, so the way along the rim must be long too.
std::optional<Cut> cut_at_slit(std::span<const Face> faces, const Island& island, double texel) {
  const double reach = 2 * std::numbers::sqrt2 * texel;
  const double short_way = 6 * texel;
  const Rim rim = trace_rim(faces, island);
  std::vector<csg::Box> boxes;
  Eigen::AlignedBox2d bounds;
  for (const RimEdge& edge : rim.edges) {
    boxes.push_back(box_round(edge.ends, reach / 2));
    bounds.extend(edge.ends[0]);
  }
  std::optional<Cut> cut;
  double least_offset = HUGE_VAL;  // the cut nearest the middle leaves the least to do
  for_each_pair(boxes, [&](std::uint32_t i, std::uint32_t j) {
    const RimEdge& a = rim.edges[i];
    const RimEdge& b = rim.edges[j];
    const double facing = -a.along.dot(b.along);
    if (facing < 0.5) return;
    const double b_starts = a.along.dot(b.ends[0] - a.ends[0]);
    const double low = std::max(0.0, b_starts - b.length * facing);
    const double high = std::min(a.length, b_starts);
    if (high - low < 1e-3) return;
    for (const double on_a : {low, (low + high) / 2, high}) {
      const double on_b = (b_starts - on_a) / facing;
      const Vector2d near = a.ends[0] + a.along * on_a;
      const Vector2d far = b.ends[0] + b.along * on_b;
      const double gap = wedge(far - near, a.along);
      const double way = std::abs(a.start + on_a - b.start - on_b);
      const bool is_short = a.loop == b.loop && std::min(way, rim.loop_lengths[a.loop] - way) < short_way;
      const double offset = std::abs(wedge(a.along, bounds.center() - near));
      if (gap < -1e-4 || gap > reach || is_short || offset >= least_offset) continue;
      least_offset = offset;
      cut = Cut(island.axes.transpose() * Vector2d(a.along.y(), -a.along.x()),
                Vector3d(island.axes.transpose() * (near + far) / 2));
    }
  });
  return cut;
}

}  // namespace

std::optional<Cut> find_cut(std::span<const Face> faces, const Island& island, double texel) {
  if (island.faces.size() < 3) return std::nullopt;
  const std::optional<Cut> cut = cut_at_overlap(faces, island);
  return cut ? cut : cut_at_slit(faces, island, texel);
}

}  // namespace tilewright::charts
