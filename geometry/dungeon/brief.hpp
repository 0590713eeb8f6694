#pragma once
#include "geometry/level/storeys.hpp"

namespace tilewright::dungeon {

/// A solid cell that may be opened.
struct Exit {
  Step cell;
  int heading;  ///< Outwards, among `kHeadings`.
};

/// A room as it lies after one turn and mirroring. Cells count from the top left of its Grid.
struct Pose {
  int quarters = 0;
  bool is_mirrored = false;
  std::vector<Step> cells;  ///< All that it fills, with a wall round each open one.
  std::vector<Step> rim;    ///< Those just outside.
  std::vector<Exit> exits;
  std::vector<Step> spots;  ///< Where a key or a reward can lie, the best first.
};

/// One Map that a room may be.
struct Shape {
  std::string map;
  std::vector<Pose> poses;
  int below = 0;  ///< Storeys that it reaches into.
  int above = 0;
};

/// What a room is before it is turned.
struct RoomCells {
  enum class Cell : std::uint8_t { Rock, Wall, Open, Exit };

  Step size;
  std::vector<Cell> cells;  ///< Row by row.
  std::vector<Step> spots;

  [[nodiscard]] Cell at(Step cell) const {
    return CellArea{{}, size}.contains(cell) ? cells[static_cast<std::size_t>(cell.z) * size.x + cell.x]
                                             : Cell::Rock;
  }
  /// The way out of an exit: away from an open cell, to one that the room does not fill. Nothing if it has
  /// none.
  [[nodiscard]] std::optional<int> heading_of(Step exit) const;
  /// All eight.
  [[nodiscard]] std::vector<Pose> poses() const;
};

struct Rule {
  std::vector<Shape> shapes;
  int least = 1;
  int most = 1;
  std::optional<int> farthest_from;  ///< Another rule, as is `key_in`.
  bool is_locked = false;
  std::optional<int> key_in;

  /// Nothing is joined on to such a room.
  [[nodiscard]] bool is_leaf() const { return is_locked || farthest_from; }
};

/// Requires: the first rule is no leaf and has a room at least, and each shape has an exit unless it is all
/// there is.
struct Brief {
  Step size;
  int storeys = 1;
  bool descends = false;
  int stair_length = 8;
  double loops = 0;
  bool has_rewards = false;
  std::vector<Rule> rules;
};

}  // namespace tilewright::dungeon
