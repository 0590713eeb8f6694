#pragma once
#include "geometry/dungeon/brief.hpp"
#include "geometry/dungeon/dice.hpp"

namespace tilewright::dungeon {

/// One room that is planned.
struct Wanted {
  int rule;
  int shape;                ///< The one to try first.
  bool is_needed;           ///< Its rule would have too few without it.
  bool is_on_path = false;  ///< It is to follow the room before it.
};

struct Schedule {
  /// Each has its main path, its side rooms and then its locked ones.
  std::vector<std::vector<Wanted>> storeys;
  std::vector<Wanted> farthest;
};

/// The more attempts have failed, the nearer each rule's count is to its least.
Schedule schedule(const Brief& brief, Dice& dice, int failures);

}  // namespace tilewright::dungeon
