#pragma once
#include "geometry/dungeon/board.hpp"

namespace tilewright::dungeon {

/// Adds up to `wanted` short corridors from the free exits among the ports from `first_port` on, each to an
/// exit or a corridor that was some joins away. Returns how many.
int add_loops(Board& board, int first_port, int wanted);

}  // namespace tilewright::dungeon
