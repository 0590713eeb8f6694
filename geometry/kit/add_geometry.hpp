#pragma once
#include "compiler/world/named_assets.hpp"
#include "compiler/world/solid_spec.hpp"
#include "geometry/kit/kit.hpp"

namespace tilewright {

/// Gives a tile the solids, Sheets, props, Parts and effects of its Geometry, moved by `frame`. The surfaces
/// and props that they need join the kit.
void add_geometry(TileModel& tile, const GroupForm& geometry, const NamedAssets& named, Kit& kit,
                  const Eigen::Affine3d& frame = Eigen::Affine3d::Identity());

}  // namespace tilewright
