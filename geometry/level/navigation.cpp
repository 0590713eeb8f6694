// A level has one floor above each point, so navigation is a flat problem: the ground within a climb of each
// cell's floor, less every obstacle grown by the agent's radius. The box CSG solves it exactly, where a voxel
// method such as Recast's would round each border to its cell size and take time in proportion to the area.
#include "geometry/level/navigation.hpp"

#include <Eigen/Geometry>
#include "geometry/csg/boundary.hpp"
#include "geometry/level/wall_runs.hpp"
#include "geometry/mesh/from_faces.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

using csg::Box;
using csg::Coordinate;
using csg::floor_divide;
using csg::kMetre;
using csg::Patch;
using csg::Volume;

Box flattened(const Box& box) { return {{box.low[0], -1, box.low[2]}, {box.high[0], 0, box.high[2]}}; }
Box footprint(Step cell) {
  return {{cell.x * kMetre, -1, cell.z * kMetre}, {(cell.x + 1) * kMetre, 0, (cell.z + 1) * kMetre}};
}

template <class Visit>
void for_each_cell(const Box& area, Visit visit) {
  if (area.empty()) return;
  for (int z = floor_divide(area.low[2], kMetre); z <= floor_divide(area.high[2] - 1, kMetre); ++z) {
    for (int x = floor_divide(area.low[0], kMetre); x <= floor_divide(area.high[0] - 1, kMetre); ++x)
      visit(Step{x, z});
  }
}

/// The box round the part of a triangle between two values of X.
Box strip_of(const std::array<Eigen::Vector3d, 3>& triangle, double from, double to) {
  Eigen::AlignedBox3d bounds;
  for (std::size_t i = 0; i < 3; ++i) {
    const Eigen::Vector3d& a = triangle[i];
    const Eigen::Vector3d& b = triangle[(i + 1) % 3];
    if (a.x() >= from && a.x() <= to) bounds.extend(a);
    for (const double x : {from, to}) {
      if ((a.x() < x) != (b.x() < x)) bounds.extend(a + (b - a) * ((x - a.x()) / (b.x() - a.x())));
    }
  }
  const auto snapped = [](const Eigen::Vector3d& p) {
    return csg::Point{csg::snap(p.x()), csg::snap(p.y()), csg::snap(p.z())};
  };
  return {snapped(bounds.min()), snapped(bounds.max())};
}

/// The boundary as boxes, by the bins that they lie in.
std::vector<std::vector<Patch>> boxes_round(const csg::Shell& shell) {
  constexpr double kStrip = 0.125;  // metres
  std::vector<std::vector<Patch>> boxes = shell.patches;
  for (const std::vector<csg::PlanarFace>& faces : shell.faces) {
    for (const csg::PlanarFace& face : faces) {
      for (std::size_t first = 0; first < face.triangles.size(); first += 3) {
        std::array<Eigen::Vector3d, 3> triangle;
        for (std::size_t i = 0; i < 3; ++i)
          triangle[i] = Eigen::Vector3i(face.points[face.triangles[first + i]].data()).cast<double>() /
                        shell.steps_per_metre;
        const bool is_ground =
            (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).normalized().y() > 0.7;
        const auto [least, most] = std::minmax({triangle[0].x(), triangle[1].x(), triangle[2].x()});
        double from = least;
        do {
          const double to = std::min(most, (std::floor(from / kStrip) + 1) * kStrip);
          const Box strip = strip_of(triangle, from, to);
          shell.bins.for_each_touching(strip, [&](std::size_t bin) {
            boxes[bin].push_back({strip, is_ground ? csg::Side::Up : csg::Side::Down});
          });
          from = to;
        } while (from < most);
      }
    }
  }
  return boxes;
}

class Navigator {
 public:
  Navigator(const Level& level, const Agent& agent)
      : level_(level),
        radius_(std::max(1, csg::snap(agent.radius))),
        height_(csg::snap(agent.height)),
        climb_(csg::snap(agent.climb)) {}

  [[nodiscard]] std::vector<Patch> walkable(const csg::Bins& bins, std::size_t bin,
                                            std::span<const std::vector<Patch>> outline) const {
    const Box region = flattened(bins.region(bin));
    std::vector<Volume> ground;
    std::vector<Volume> obstacles;
    bins.for_each_touching(region.grown(radius_), [&](std::size_t other) {
      for (const Patch& patch : outline[other]) classify(patch, region, ground, obstacles);
    });
    ground.insert(ground.end(), obstacles.begin(), obstacles.end());
    std::vector<Patch> patches;
    for (const csg::Face& face : csg::boundary(
             ground, {{region.low[0], 0, region.low[2]}, {region.high[0], 1, region.high[2]}}, false)) {
      patches.push_back({face.area, face.side, {static_cast<std::int32_t>(ground[face.solid].tag)}});
    }
    return csg::merge(std::move(patches));
  }

  /// A vertex stands on the highest floor that it touches, which tilts the strips beside a step into ramps.
  [[nodiscard]] csg::Point raised(csg::Point point) const {
    std::optional<Coordinate> highest;
    for_each_cell(flattened(Box{point, point}.grown(1)),
                  [&](Step cell) { highest = std::max(highest, floor_of(cell)); });
    return {point[0], highest.value_or(0), point[2]};
  }

 private:
  /// A doorway may be cut through a solid cell, which then has the floor of its lowest open neighbour.
  [[nodiscard]] std::optional<Coordinate> floor_of(Step cell) const {
    if (const CellType& type = level_.at(cell.x, cell.z); !type.solid) return csg::snap(type.floor_height);
    std::optional<Coordinate> lowest;
    for (const Step step : kHeadings) {
      const CellType& next = level_.at(cell.x + step.x, cell.z + step.z);
      if (!next.solid && (!lowest || csg::snap(next.floor_height) < *lowest))
        lowest = csg::snap(next.floor_height);
    }
    return lowest;
  }

  void classify(const Patch& patch, const Box& region, std::vector<Volume>& ground,
                std::vector<Volume>& obstacles) const {
    const Box reach = flattened(patch.area.grown(radius_)).intersection(region);
    const Coordinate bottom = patch.area.low[1];
    const bool upward = patch.side == csg::Side::Up;
    for_each_cell(reach, [&](Step cell) {
      const std::optional<Coordinate> floor = floor_of(cell);
      if (!floor) return;
      const bool in_the_way = patch.area.high[1] > *floor + climb_ && bottom < *floor + height_;
      if (in_the_way || (upward && bottom < *floor - climb_)) {
        obstacles.push_back({reach.intersection(footprint(cell)), VolumeKind::Air});
      } else if (upward && bottom <= *floor + climb_) {
        add_ground(flattened(patch.area).intersection(footprint(cell)), cell, *floor, ground);
      }
    });
  }

  /// Tags keep floors of different heights, and the ramps beside a higher one, from merging.
  void add_ground(const Box& area, Step cell, Coordinate floor, std::vector<Volume>& ground) const {
    constexpr Coordinate kRamp = kMetre / 4;
    if (area.empty()) return;
    const std::uint32_t tag = static_cast<std::uint32_t>(floor) * 16;
    ground.push_back({area, VolumeKind::Solid, tag});
    for (const bool diagonal : {true, false}) {
      for (std::uint32_t heading = 0; heading < 4; ++heading) {
        const Step next =
            cell + kHeadings.at(heading) + (diagonal ? kHeadings.at((heading + 1) % 4) : Step{});
        const std::optional<Coordinate> other = floor_of(next);
        if (!other || *other <= floor || *other > floor + climb_) continue;
        const Box ramp = area.intersection(footprint(next).grown(kRamp));
        if (!ramp.empty())
          ground.push_back({ramp, VolumeKind::Solid, tag + 1 + heading + (diagonal ? 4 : 0)});
      }
    }
  }

  const Level& level_;
  Coordinate radius_, height_, climb_;
};

}  // namespace

WeldedMesh build_navigation(const Level& level, const csg::Shell& collision, const Agent& agent) {
  const Navigator navigator(level, agent);
  const std::vector<std::vector<Patch>> outline = boxes_round(collision);
  csg::Shell ground(collision.bins);
  parallel_for(ground.bins.size(),
               [&](std::size_t bin) { ground.patches[bin] = navigator.walkable(ground.bins, bin, outline); });
  return weld(ground, [&](csg::Point point) { return navigator.raised(point); });
}

}  // namespace tilewright
