#pragma once
#include "geometry/dungeon/brief.hpp"
#include "geometry/map/map_level.hpp"

namespace tilewright {

struct RoomOutline {
  dungeon::RoomCells outline;
  std::array<double, 2> heights;  ///< The lowest and the highest of its air, with all that is cut.
};

/// A Map as a generator sees it, in characters of `cell` metres. Nothing, with an error, if it cannot be a
/// room. `where` names it by `alias`. Requires: a layout.
std::optional<RoomOutline> outline_of(const MapLevel& level, int cell, std::string_view alias, Span where,
                                      Diagnostics& diagnostics);

}  // namespace tilewright
