#pragma once
#include "geometry/dungeon/brief.hpp"

namespace tilewright::dungeon {

/// Storeys count from the start's, whichever way they go.
struct Dungeon {
  struct Room {
    int rule;
    int storey;
    const Shape* shape;
    const Pose* pose;
    Step at;
    std::vector<int> neighbours;
    int doorways = 0;  ///< Exits that are opened.
  };

  /// A run of cells from `foot`, in the lower of two storeys.
  struct Stair {
    int lower;
    int upper;
    Step foot;
    int heading;
  };

  /// One cell, and what is there.
  struct Mark {
    enum class Kind : std::uint8_t { Corridor, Opening, Door, Gate, Key, Reward };

    Kind kind;
    int storey;
    Step cell;
    int rule = 0;  ///< Of the lock, for a gate or a key.
  };

  std::vector<Room> rooms;
  std::vector<Stair> stairs;
  std::vector<Mark> marks;
  std::vector<RoomGraph::Join> joins;
  std::vector<std::array<int, 2>> locks;  ///< The room, and that of its key.

  /// The fewest joins to each room from the nearest of one rule's, or with no rule from the first.
  [[nodiscard]] std::vector<int> depths(std::optional<int> rule = std::nullopt) const;
};

/// What did not fit.
struct Misfit {
  enum class Kind : std::uint8_t { Room, Stairs, Key };

  Kind kind;
  int rule = 0;
};

/// It depends only on the brief and the seed, and always ends. It points into the brief.
std::variant<Dungeon, Misfit> lay_out(const Brief& brief, std::uint64_t seed);

}  // namespace tilewright::dungeon
