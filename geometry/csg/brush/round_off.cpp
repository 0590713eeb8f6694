#include "geometry/csg/brush/round_off.hpp"

#include <numeric>

#include "geometry/csg/box_tree.hpp"
#include "geometry/csg/brush/delaunay.hpp"
#include "geometry/csg/brush/each_face.hpp"
#include "geometry/csg/brush/flat_triangles.hpp"
#include "geometry/csg/brush/polygon.hpp"
#include "geometry/csg/brush/weld.hpp"
#include "runtime/large.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::csg {
namespace {

/// What the other regions need to know of one.
struct Frontier {
  struct Post {
    Box bounds;
    std::array<Plane, 3> planes;
  };
  std::vector<Post> corners;  // those on its border
  double reach = 0;           // its largest coordinate
};

Frontier frontier_of(const Wireframe& wireframe) {
  Frontier frontier;
  for (const Corner& corner : wireframe.corners) {
    for (const double at : corner.at) frontier.reach = std::max(frontier.reach, std::abs(at));
    if (!is_near_border(corner, wireframe.region)) continue;
    Frontier::Post& post = frontier.corners.emplace_back(Frontier::Post{bounds_of(corner), {}});
    for (std::size_t i = 0; i < 3; ++i) post.planes[i] = wireframe.planes.exact(2 * corner.planes[i]);
  }
  return frontier;
}

void add_corners(Wireframe& wireframe, const Frontier& neighbour) {
  PlaneSet& planes = wireframe.planes;
  for (const Frontier::Post& post : neighbour.corners) {
    if (!touch(post.bounds, wireframe.region)) continue;
    const std::array halves{planes.intern(post.planes[0]), planes.intern(post.planes[1]),
                            planes.intern(post.planes[2])};
    wireframe.corners.push_back(planes.corner(halves[0], halves[1], halves[2]));
  }
}

/// A facet's plane is rounded, so where four or more should meet in a point, as at a cone's tip, they leave
/// edges of a micrometre or so. Their ends go to one place, even if a lattice line runs between them.
std::vector<Point> rounded_corners(const Wireframe& wireframe, int steps_per_metre) {
  constexpr double kShort = 0.02;  // of the grid's unit
  const std::vector<Corner>& corners = wireframe.corners;
  auto leaders = large_vector<std::uint32_t>(corners.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&leaders](std::uint32_t corner) {
    while (leaders[corner] != corner) corner = leaders[corner] = leaders[leaders[corner]];
    return corner;
  };
  for (const Wireframe::Face& face : wireframe.faces) {
    for (const Wireframe::Edge& edge : face.edges) {
      constexpr std::uint32_t kCloseInSweep = 64;
      if (edge.to < edge.from || edge.to > edge.from + kCloseInSweep) continue;
      const Corner& a = corners[edge.from];
      const Corner& b = corners[edge.to];
      const Double3 along{b.at[0] - a.at[0], b.at[1] - a.at[1], b.at[2] - a.at[2]};
      if (dot(along, along) > kShort * kShort || is_near_border(a, wireframe.region) ||
          is_near_border(b, wireframe.region))
        continue;
      const auto [first, second] = std::minmax({leader_of(edge.from), leader_of(edge.to)});
      leaders[second] = first;
    }
  }
  for (std::uint32_t i = 0; i < corners.size(); ++i) leaders[i] = leaders[leaders[i]];

  auto points = large_vector<Point>(corners.size());
  parallel_blocks(corners.size(), 8192, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i)
      points[i] = wireframe.planes.rounded(corners[leaders[i]], steps_per_metre);
  });
  return points;
}

class FaceTriangulator {
 public:
  FaceTriangulator(const Wireframe& wireframe, std::span<const Point> points)
      : wireframe_(wireframe), points_(points), sweep_(wireframe) {}

  PlanarFace triangulate(const Wireframe::Face& exact) {
    PlanarFace face{exact.label, exact.chart, wireframe_.planes.normal(exact.plane)};
    vertices_.clear();
    for (const Wireframe::Edge& edge : exact.edges) {
      if (vertices_.empty() || vertices_.back() != edge.from) vertices_.push_back(edge.from);
    }
    const Side side = nearest_side(face.normal);
    const std::size_t u = (axis_of(side) + (is_positive(side) ? 1 : 2)) % 3;
    const std::size_t v = 3 - axis_of(side) - u;
    face.points.reserve(vertices_.size());
    flat_.clear();
    for (const std::uint32_t vertex : vertices_) {
      face.points.push_back(points_[vertex]);
      flat_.push_back({points_[vertex][u], points_[vertex][v]});
    }
    triangles_.clear();
    sweep_.triangulate(exact, vertices_, flat_, triangles_);
    flipper_.improve(flat_, triangles_);
    face.triangles = triangles_;
    return face;
  }

 private:
  const Wireframe& wireframe_;
  std::span<const Point> points_;
  MonotoneSweep sweep_;
  DelaunayFlipper flipper_;
  std::vector<std::uint32_t> vertices_;
  std::vector<FlatPoint> flat_;
  std::vector<std::uint32_t> triangles_;
};

std::vector<PlanarFace> triangulated(const Wireframe& wireframe, int steps_per_metre) {
  const std::vector<Point> points = rounded_corners(wireframe, steps_per_metre);
  auto faces = large_vector<PlanarFace>(wireframe.faces.size());
  for_each_face_in_parallel(wireframe, [&] {
    return [&, triangulator = FaceTriangulator(wireframe, points)](std::size_t index) mutable {
      faces[index] = triangulator.triangulate(wireframe.faces[index]);
    };
  });
  return faces;
}

}  // namespace

RoundedFaces round_off(std::vector<Wireframe> wireframes, double reach) {
  std::vector<Frontier> frontiers(wireframes.size());
  parallel_for(wireframes.size(), 0.05, [&](std::size_t i) { frontiers[i] = frontier_of(wireframes[i]); });
  std::vector<Box> regions;
  RoundedFaces result{1 << 20, std::vector<std::vector<PlanarFace>>(wireframes.size())};
  for (std::size_t i = 0; i < wireframes.size(); ++i) {
    regions.push_back(wireframes[i].region);
    reach = std::max(reach, frontiers[i].reach);
  }
  // A float holds every whole number up to 2^24, and a hair more than that rounds to it.
  while (reach / kMetre * result.steps_per_metre > 0x1p24 + 0.4) result.steps_per_metre /= 2;
  BoxTree tree;
  tree.build(regions);

  parallel_for(wireframes.size(), [&](std::size_t i) {
    Wireframe wireframe = std::move(wireframes[i]);
    tree.for_each_touching(wireframe.region, [&](std::uint32_t other) {
      if (other != i) add_corners(wireframe, frontiers[other]);
    });
    weld(wireframe);
    result.of_region[i] = triangulated(wireframe, result.steps_per_metre);
  });
  remove_flat_triangles(result.of_region);
  return result;
}

}  // namespace tilewright::csg
