#pragma once
#include "geometry/dungeon/dice.hpp"
#include "geometry/dungeon/dungeon.hpp"

namespace tilewright::dungeon {

/// Puts down a key for each locked room, and a reward in each other dead end.
std::optional<Misfit> give_out_keys(const Brief& brief, Dice& dice, Dungeon& dungeon);

}  // namespace tilewright::dungeon
