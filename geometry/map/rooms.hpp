#pragma once
#include "geometry/map/places.hpp"

namespace tilewright {

/// Gives a layout its rooms and the openings between them. What one Room stamps on one storey is a room, and
/// so is each connected patch of the other open or carved cells. `names` are those of the canvas's Rooms.
void find_rooms(std::span<const std::string> names, std::span<const StoreyCanvas* const> storeys,
                const Storeys& cells, std::span<const Carving> carvings, const Kit& kit, LevelLayout& layout);

}  // namespace tilewright
