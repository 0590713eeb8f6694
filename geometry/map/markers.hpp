#pragma once
#include "geometry/map/site_reader.hpp"

namespace tilewright {

/// Adds an entity for each marker of the storeys, which are those of `cells` in the same order. One of the
/// class `start` comes first, then Symbols' plain markers, then the Markers as `map` and its bases declare
/// them, and then those of Tiled's objects and of Rooms.
void add_entities(const MapSpec& map, std::span<const StoreyCanvas* const> storeys, const Storeys& cells,
                  Kit& kit, LevelLayout& layout);

/// The default of a storey's open cells, with its heights in the world.
CellType open_type_of(const StoreyCanvas& storey);

}  // namespace tilewright
