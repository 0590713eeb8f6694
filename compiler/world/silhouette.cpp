// A silhouette only shades a texture, so plain doubles serve here.
#include "compiler/world/silhouette.hpp"

#include <algorithm>

namespace tilewright {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;

double cross_of(const Vector2d& a, const Vector2d& b) { return a.x() * b.y() - a.y() * b.x(); }

/// Andrew's monotone chain.
Outline2 convex_outline(Outline2 points) {
  std::ranges::sort(points, {},
                    [](const Vector2d& p) { return std::pair(std::llround(p.x() * 1e9), p.y()); });
  Outline2 hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t first = hull.size();
    for (const Vector2d& point : points) {
      while (hull.size() >= first + 2 &&
             cross_of(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 1e-14)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

bool is_convex(const Outline2& polygon) { return convex_outline(polygon).size() == polygon.size(); }

class Projector {
 public:
  explicit Projector(const Eigen::Affine3d& frame) : frame_(frame) {}

  std::vector<Outline2> operator()(const Cuboid& cuboid) const {
    Outline2 points;
    for (int corner = 0; corner < 8; ++corner) {
      for (int kept = 0; kept < 3; ++kept) {
        Vector3d point;
        for (int axis = 0; axis < 3; ++axis) {
          const double inset = axis == kept ? 0 : cuboid.bevel;
          point[axis] = (corner >> axis & 1) != 0 ? cuboid.size[axis] - inset : inset;
        }
        points.push_back(seen(point));
      }
    }
    return {convex_outline(std::move(points))};
  }

  std::vector<Outline2> operator()(const SheetForm& sheet) const { return (*this)(Cuboid{sheet.size}); }

  std::vector<Outline2> operator()(const Extrusion& extrusion) const {
    std::vector<Outline2> pieces(2);
    for (const Vector2d& corner : extrusion.outline) {
      pieces[0].push_back(seen({corner.x(), corner.y(), 0}));
      pieces[1].push_back(seen({corner.x(), corner.y(), extrusion.depth}));
    }
    if (is_seen_end_on(frame_)) return {pieces[0]};
    if (is_convex(extrusion.outline)) return {hull_of(pieces)};
    const std::size_t count = extrusion.outline.size();
    for (std::size_t i = 0; i < count; ++i)
      pieces.push_back({pieces[0][i], pieces[0][(i + 1) % count], pieces[1][(i + 1) % count], pieces[1][i]});
    return pieces;
  }

  std::vector<Outline2> operator()(const Revolution& revolution) const {
    std::vector<Outline2> rings;
    for (const Vector2d& ring : revolution.profile) {
      Outline2& corners = rings.emplace_back();
      for (int i = 0; i < revolution.sides; ++i) {
        const Vector2d corner = on_circle(1.0 * i / revolution.sides) * ring.x();
        corners.push_back(seen({corner.x(), corner.y(), ring.y()}));
      }
    }
    if (is_seen_end_on(frame_) || is_convex(revolution.profile)) return {hull_of(rings)};
    std::vector<Outline2> bands;
    for (std::size_t i = 0; i + 1 < rings.size(); ++i)
      bands.push_back(hull_of(std::span(rings).subspan(i, 2)));
    return bands;
  }

  std::vector<Outline2> operator()(const GroupForm& /*group*/) const { return {}; }
  std::vector<Outline2> operator()(const PropForm& /*prop*/) const { return {}; }

 private:
  [[nodiscard]] Vector2d seen(const Vector3d& point) const { return (frame_ * point).head<2>(); }

  static Outline2 hull_of(std::span<const Outline2> parts) {
    Outline2 points;
    for (const Outline2& part : parts) points.insert(points.end(), part.begin(), part.end());
    return convex_outline(std::move(points));
  }

  const Eigen::Affine3d& frame_;
};

bool holds_point(const Outline2& polygon, const Vector2d& point) {
  bool inside = false;
  for (std::size_t i = 0, before = polygon.size() - 1; i < polygon.size(); before = i++) {
    const Vector2d& a = polygon[before];
    const Vector2d& b = polygon[i];
    if ((a.y() > point.y()) != (b.y() > point.y()) && (cross_of(b - a, point - a) > 0) == (b.y() > a.y()))
      inside = !inside;
  }
  return inside;
}

/// Adds the parts of an edge that have no piece just outside them.
void add_exposed(const Vector2d& from, const Vector2d& to, Silhouette& silhouette) {
  constexpr double kNudge = 1e-7;
  const Vector2d along = to - from;
  std::vector<double> cuts{0, 1};
  for (const Outline2& piece : silhouette.pieces) {
    for (std::size_t i = 0, before = piece.size() - 1; i < piece.size(); before = i++) {
      const Vector2d other = piece[i] - piece[before];
      const double here = cross_of(piece[before] - from, other) / cross_of(along, other);
      const double there = cross_of(piece[before] - from, along) / cross_of(along, other);
      if (here > kNudge && here < 1 - kNudge && there > -kNudge && there < 1 + kNudge) cuts.push_back(here);
    }
  }
  std::ranges::sort(cuts);
  const Vector2d outwards = Vector2d(along.y(), -along.x()).normalized() * kNudge;
  bool is_running = false;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    if (cuts[i] - cuts[i - 1] < kNudge) continue;
    const Vector2d beside = from + along * (cuts[i - 1] + cuts[i]) / 2 + outwards;
    const bool is_exposed = std::ranges::none_of(
        silhouette.pieces, [&](const Outline2& piece) { return holds_point(piece, beside); });
    if (is_exposed && !is_running) silhouette.edges.push_back({from + along * cuts[i - 1], to});
    if (is_exposed) silhouette.edges.back()[1] = from + along * cuts[i];
    is_running = is_exposed;
  }
}

}  // namespace

std::optional<Silhouette> silhouette_of(const Form& form, const Eigen::Affine3d& frame,
                                        std::size_t most_edges) {
  Silhouette silhouette{std::visit(Projector(frame), form), {}};
  std::vector<Outline2>& pieces = silhouette.pieces;
  // A Sheet that is seen edge on is a line.
  if (pieces.size() == 1 && pieces[0].size() == 2) return Silhouette{{}, {{pieces[0][0], pieces[0][1]}}};
  std::erase_if(pieces, [](const Outline2& piece) { return std::abs(twice_area_of(piece)) < 1e-12; });
  std::size_t edges = 0;
  for (Outline2& piece : pieces) {
    if (twice_area_of(piece) < 0) std::ranges::reverse(piece);
    edges += piece.size();
  }
  if (edges > most_edges) return std::nullopt;
  for (const Outline2& piece : pieces) {
    for (std::size_t i = 0; i < piece.size(); ++i)
      add_exposed(piece[i], piece[(i + 1) % piece.size()], silhouette);
  }
  return silhouette;
}

}  // namespace tilewright
