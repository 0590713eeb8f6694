#pragma once
#include <Eigen/Geometry>

#include "geometry/level/layout.hpp"

namespace tilewright {

/// Round all the solids, props and Parts of a tile where it stands. Empty if it has none.
Eigen::AlignedBox3d world_bounds(const PlacedTile& placed, const Kit& kit);

/// Round what it cuts from its host. Nothing if that is nothing.
std::optional<csg::Box> world_bounds_of_cuts(const PlacedTile& placed);

}  // namespace tilewright
