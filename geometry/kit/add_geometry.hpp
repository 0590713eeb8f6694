#pragma once
#include "compiler/world/named_assets.hpp"
#include "compiler/world/solid_spec.hpp"
#include "geometry/kit/kit.hpp"

namespace tilewright {

/// Gives a tile the solids, Sheets, props and effects of its Geometry. The surfaces and props that they need
/// join the kit.
void add_geometry(TileModel& tile, const GroupForm& geometry, const NamedAssets& named, Kit& kit);

}  // namespace tilewright
