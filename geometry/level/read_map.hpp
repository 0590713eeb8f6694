#pragma once
#include "compiler/world/map_spec.hpp"
#include "geometry/level/level.hpp"

namespace tilewright {

/// Loads a Map's tiles and fills its cells. Nothing after an error, which goes to the kit's report.
/// With `limits_lights`, cells that too many lights reach get a warning.
std::optional<Level> read_map(const MapSpec& map, Kit& kit, bool limits_lights);

}  // namespace tilewright
