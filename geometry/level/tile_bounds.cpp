#include "geometry/level/tile_bounds.hpp"

#include "geometry/level/instances.hpp"
#include "geometry/solids/solid_model.hpp"

namespace tilewright {
namespace {

using Eigen::AlignedBox3d;
using Eigen::Vector3d;

csg::Box box_round(const BoxGroup& group) {
  const auto& [x, y, z] = group.spans;
  return {{x.front()[0], y.front()[0], z.front()[0]}, {x.back()[1], y.back()[1], z.back()[1]}};
}

csg::Box box_round(const BrushGroup& group) { return *group.model->solid.bounds(); }

AlignedBox3d local_bounds(const TileModel& tile, const Kit& kit) {
  AlignedBox3d bounds;
  for (const auto& solid : tile.solids.get()) {
    const csg::Box box = std::visit([](const auto& group) { return box_round(group); }, solid);
    for (const csg::Point& corner : {box.low, box.high})
      bounds.extend(Eigen::Vector3i(corner.data()).cast<double>() / csg::kMetre);
  }
  for (const PropGroup& group : tile.props) {
    const AlignedBox3d own = bounds_of(kit.props()[group.prop]).cast<double>();
    Eigen::Matrix3d axes;
    for (int axis = 0; axis < 3; ++axis) axes.col(axis) = Vector3d(group.axes.at(axis).data());
    // A prop is never mirrored, so on some hosts its Z is reversed.
    for (const double forth : {1, -1}) {
      const Eigen::Affine3d turn(axes * Vector3d(1, 1, forth).asDiagonal() * rotation_of(group.rotation) *
                                 Vector3d(group.scale.data()).asDiagonal());
      for (const Vector3& position : group.positions)
        bounds.extend(own.transformed(turn).translated(Vector3d(position.data())));
    }
  }
  for (const PartCopy& part : tile.parts) {
    if (const AlignedBox3d body = local_bounds(*part.body, kit); !body.isEmpty()) {
      bounds.extend(body.transformed(Eigen::Affine3d(Eigen::Translation3d(Vector3d(part.position.data())) *
                                                     Eigen::AngleAxisd(part.turn, Vector3d::UnitY()))));
    }
  }
  return bounds;
}

}  // namespace

AlignedBox3d world_bounds(const PlacedTile& placed, const Kit& kit) {
  AlignedBox3d local = local_bounds(placed.placement.fitted(*placed.tile), kit);
  if (local.isEmpty()) return local;
  return AlignedBox3d(placed.placement.point(local.min())).extend(placed.placement.point(local.max()));
}

std::optional<csg::Box> world_bounds_of_cuts(const PlacedTile& placed) {
  const TileModel& tile = placed.placement.fitted(*placed.tile);
  if (!tile.subtracts) return std::nullopt;
  std::optional<csg::Box> bounds;
  const auto extend = [&](const auto& group) {
    const csg::Box cut = box_round(group).intersection(placed.placement.cut_bounds);
    if (group.subtract && !cut.empty()) bounds = bounds.value_or(cut).hull(cut);
  };
  for (const auto& solid : tile.solids.get()) std::visit(extend, solid);
  return bounds ? std::optional(placed.placement.to_world(*bounds)) : std::nullopt;
}

}  // namespace tilewright
