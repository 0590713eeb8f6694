#include <map>

#include "geometry/mesh/triangulate.hpp"
#include "geometry/solids/shape_site.hpp"

namespace tilewright {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;

/// Corners of an outline, by their numbers, counter-clockwise.
using ConvexPiece = std::vector<std::uint32_t>;

csg::Int128 turn_at(const Reading& a, const Reading& b, const Reading& c) {
  return csg::Int128{b[0] - a[0]} * (c[1] - a[1]) - csg::Int128{b[1] - a[1]} * (c[0] - a[0]);
}

bool is_convex_piece(const ConvexPiece& piece, std::span<const Reading> corners) {
  bool has_area = false;
  for (std::size_t i = 0; i < piece.size(); ++i) {
    const csg::Int128 turn = turn_at(corners[piece[i]], corners[piece[(i + 1) % piece.size()]],
                                     corners[piece[(i + 2) % piece.size()]]);
    if (turn < 0) return false;
    has_area = has_area || turn > 0;
  }
  return has_area;
}

/// Triangles, joined again wherever they stay convex (Hertel and Mehlhorn 1983).
std::vector<ConvexPiece> convex_pieces(std::span<const Reading> corners) {
  ConvexPiece whole;
  for (std::uint32_t i = 0; i < corners.size(); ++i) {
    if (corners[i] != corners[(i + 1) % corners.size()]) whole.push_back(i);
  }
  if (whole.size() < 3) return {};
  if (is_convex_piece(whole, corners)) return {whole};

  std::vector<Vector3d> points;
  for (const std::uint32_t i : whole)
    points.emplace_back(corners[i][0] - corners[0][0], corners[i][1] - corners[0][1], 0);
  std::vector<ConvexPiece> pieces;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> owners;
  for (const Triangle& triangle : triangulate(points)) {
    ConvexPiece piece{whole[triangle[0]], whole[triangle[1]], whole[triangle[2]]};
    if (!is_convex_piece(piece, corners)) continue;
    for (std::size_t k = 0; k < 3; ++k) {
      const std::uint32_t from = whole[triangle[k]];
      const std::uint32_t to = whole[triangle[(k + 1) % 3]];
      const auto across = owners.find({to, from});
      if (across == owners.end()) continue;
      ConvexPiece joined = piece;
      ConvexPiece other = pieces[across->second];
      std::ranges::rotate(joined, std::ranges::find(joined, to));
      std::ranges::rotate(other, std::ranges::find(other, from));
      if (other.size() < 3) continue;
      joined.insert(joined.end(), other.begin() + 1, other.end() - 1);
      if (!is_convex_piece(joined, corners)) continue;
      piece = std::move(joined);
      pieces[across->second].clear();
    }
    for (std::size_t k = 0; k < piece.size(); ++k)
      owners[{piece[k], piece[(k + 1) % piece.size()]}] = pieces.size();
    pieces.push_back(std::move(piece));
  }
  std::erase(pieces, ConvexPiece());
  return pieces;
}

/// The charts of an extrusion's sides. Edge i runs from corner i to the next.
class SideCharts {
 public:
  SideCharts(ShapeSite& site, const Extrusion& extrusion)
      : site_(site), extrusion_(extrusion), count_(extrusion.outline.size()), charts_(count_, -1) {
    const Vector3d axis = site.direction(2);
    for (std::size_t i = 0; i < count_; ++i) {
      const Vector2d edge = corner(i + 1) - corner(i);
      const Vector3d placed = site.frame().linear().leftCols<2>() * edge;
      normals_.push_back(site.normal({edge.y(), -edge.x(), 0}));
      lengths_.push_back(placed.cross(axis).norm());
    }
    std::vector<std::size_t> creases;
    for (std::size_t i = 0; i < count_; ++i) {
      if (i == extrusion.seam || !site.is_one_side(normals_[(i + count_ - 1) % count_], normals_[i]))
        creases.push_back(i);
    }
    if (creases.empty()) creases.push_back(0);
    for (std::size_t i = 0; i < creases.size(); ++i)
      add_side(creases[i], i + 1 < creases.size() ? creases[i + 1] : creases[0] + count_);
  }

  [[nodiscard]] int of(std::size_t edge) const { return charts_[edge]; }

 private:
  [[nodiscard]] const Vector2d& corner(std::size_t i) const { return extrusion_.outline[i % count_]; }
  [[nodiscard]] Vector3d point(std::size_t i, double depth) const {
    return site_.frame() * Vector3d(corner(i).x(), corner(i).y(), depth);
  }

  /// Each facet counts by its length, so that a tall jamb stays flat where a curve leaves it.
  [[nodiscard]] Eigen::Vector3f normal_between(std::size_t own, std::size_t other) const {
    own %= count_;
    other %= count_;
    if (!site_.is_smooth(normals_[own], normals_[other])) return normals_[own].cast<float>();
    return (normals_[own] * lengths_[own] + normals_[other] * lengths_[other]).normalized().cast<float>();
  }

  /// Unrolls the edges from `first` up to `end`. A lying side is measured up from its lower end.
  void add_side(std::size_t first, std::size_t end) {
    const bool fits = site_.finish().fits;
    if (end - first == 1 && !fits) return;
    double length = 0;
    for (std::size_t i = first; i < end; ++i) length += lengths_[i % count_];
    const bool falls = !extrusion_.is_upright && corner(end).y() < corner(first).y();
    const Vector3d up = site_.direction(extrusion_.is_upright ? 2 : 1);
    const double start = fits || extrusion_.is_upright ? 0 : point(falls ? end : first, 0).dot(up);
    const auto measure = [&](double run) {
      return start + (falls ? length - run : run) / (fits ? length : 1);
    };

    double run = 0;
    for (std::size_t i = first; i < end; ++i) {
      Chart chart;
      const Vector3d axis = site_.direction(2);
      const Vector3d edge = point(i + 1, 0) - point(i, 0);
      chart.across.gradient = (edge - axis * axis.dot(edge)).normalized();
      chart.across.constant = -chart.across.gradient.dot(point(i, 0));
      chart.width.constant = lengths_[i % count_];
      chart.along = fits ? site_.coordinate(2, 0, extrusion_.depth) : Linear{axis};
      chart.across_span[0] = measure(run);
      chart.across_span[1] = measure(run += lengths_[i % count_]);
      chart.normals[0] = chart.normals[2] = normal_between(i, i + count_ - 1);
      chart.normals[1] = chart.normals[3] = normal_between(i, i + 1);
      chart.axis = axis.cast<float>();
      chart.up = up.cast<float>();
      chart.across_is_s = extrusion_.is_upright;
      chart.fits = fits;
      chart.is_endless = !fits;
      charts_[i % count_] = site_.add_chart(chart);
    }
  }

  ShapeSite& site_;
  const Extrusion& extrusion_;
  std::size_t count_;
  std::vector<Vector3d> normals_;
  std::vector<double> lengths_;
  std::vector<int> charts_;
};

}  // namespace

void add_extrusion(ShapeSite& site, const Extrusion& extrusion, csg::Operator operation) {
  const std::vector<Vector2d>& outline = extrusion.outline;
  const std::size_t count = outline.size();
  const std::array rulers{site.ruler(0), site.ruler(1), site.ruler(2)};
  std::vector<Reading> corners(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (int axis = 0; axis < 2; ++axis) {
      const auto is_level_with = [&](std::size_t other) {
        return std::abs(outline[other % count][axis] - outline[i][axis]) < 1e-9;
      };
      corners[i].at(axis) =
          rulers.at(axis).reading(outline[i][axis], is_level_with(i + 1) || is_level_with(i + count - 1));
    }
  }

  const Eigen::AlignedBox2d& fit = extrusion.fit;
  const int end_chart =
      site.add_fitted(site.coordinate(0, fit.min().x(), fit.max().x()),
                      extrusion.is_upright ? site.coordinate(1, fit.max().y(), fit.min().y())
                                           : site.coordinate(1, fit.min().y(), fit.max().y()),
                      extrusion.is_upright ? 2 : 1);
  const std::array<csg::Facet, 2> ends{{{site.face(rulers[2], 2, 0, false), end_chart},
                                        {site.face(rulers[2], 2, extrusion.depth, true), end_chart}}};
  const SideCharts charts(site, extrusion);

  site.open_group(operation);
  std::vector<csg::Facet> facets;
  for (const ConvexPiece& piece : convex_pieces(corners)) {
    facets.assign(ends.begin(), ends.end());
    Eigen::AlignedBox3d bounds;
    for (std::size_t k = 0; k < piece.size(); ++k) {
      const std::uint32_t from = piece[k];
      const std::uint32_t to = piece[(k + 1) % piece.size()];
      const Vector3d start(outline[from].x(), outline[from].y(), 0);
      bounds.extend(site.frame() * start)
          .extend(site.frame() * (start + Vector3d::UnitZ() * extrusion.depth));
      if (corners[from] == corners[to]) continue;
      csg::Facet& facet =
          facets.emplace_back(csg::Facet{left_of(rulers[0], rulers[1], corners[from], corners[to])});
      const bool is_diagonal = corners[(from + 1) % count] != corners[to];
      if (is_diagonal) continue;
      const Vector2d edge = outline[(from + 1) % count] - outline[from];
      facet = {site.welded(facet.plane, {edge.y(), -edge.x(), 0}, start), charts.of(from)};
    }
    site.add_brush(csg::Operator::Add, facets, bounds, site.has_moved_plane());
  }
  site.close_group();
}

}  // namespace tilewright
