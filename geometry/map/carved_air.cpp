#include "geometry/map/carved_air.hpp"

#include <Eigen/Geometry>

namespace tilewright {
namespace {

using Outline = std::vector<Eigen::Vector3d>;

Outline part_beyond(const Outline& outline, int axis, double at, double sign) {
  Outline kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Eigen::Vector3d& a = outline[i];
    const Eigen::Vector3d& b = outline[(i + 1) % outline.size()];
    const double from = (a[axis] - at) * sign;
    const double to = (b[axis] - at) * sign;
    if (from >= 0) kept.push_back(a);
    if ((from >= 0) != (to >= 0)) kept.emplace_back(a + (b - a) * (from / (from - to)));
  }
  return kept;
}

}  // namespace

int dimensions_of(const csg::Box& box) {
  int count = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (box.high[axis] < box.low[axis]) return -1;
    count += box.high[axis] > box.low[axis] ? 1 : 0;
  }
  return count;
}

std::optional<csg::Box> CarvedAir::meeting(const csg::Box& air) {
  constexpr double kSlack = 2e-4;
  if (dimensions_of(bounds_.intersection(air)) < 2) return std::nullopt;
  if (!surface_) {
    const TileModel cuts{.solids = TileSolids([all = placed_.placement.fitted(*placed_.tile).solids] {
                           TileSolids::List kept;
                           std::ranges::copy_if(all.get(), std::back_inserter(kept), [](const auto& solid) {
                             return std::visit([](const auto& each) { return each.subtract; }, solid);
                           });
                           return kept;
                         })};
    Assembly rock(kit_, Assembly::Space::Rock);
    rock.place(cuts, placed_.placement);
    surface_ = rock.build().model;
  }
  std::optional<csg::Box> met;
  for (const Primitive& primitive :
       surface_->chunks.empty() ? std::span<const Primitive>() : surface_->chunks[0].primitives) {
    for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
      Outline outline;
      for (const std::uint32_t index : std::span(primitive.indices).subspan(first, 3))
        outline.emplace_back(Eigen::Vector3f(primitive.vertices[index].position.data()).cast<double>());
      for (int axis = 0; axis < 3 && !outline.empty(); ++axis) {
        outline = part_beyond(part_beyond(outline, axis, csg::metres(air.low.at(axis)) - kSlack, 1), axis,
                              csg::metres(air.high.at(axis)) + kSlack, -1);
      }
      for (const Eigen::Vector3d& corner : outline) {
        const csg::Point point = csg::snap({corner.x(), corner.y(), corner.z()});
        met = met.value_or(csg::Box{point, point}).hull({point, point});
      }
    }
  }
  if (met) met = met->intersection(air).intersection(bounds_);
  return met && dimensions_of(*met) >= 2 ? met : std::nullopt;
}

}  // namespace tilewright
