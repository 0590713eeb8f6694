#pragma once

#include "geometry/level/layout.hpp"

namespace tilewright {

struct Fixture {
  const TileModel* tile = nullptr;
  Orientation orientation;  ///< On a floor.

  bool operator==(const Fixture&) const = default;
};

/// What a cell is. Tiles belong to the level's kit.
struct CellType {
  bool solid = false;
  const TileModel* tile = nullptr;     ///< The wall of a solid cell or the floor of an open one.
  const TileModel* fixture = nullptr;  ///< Placed on top of it.
  const TileModel* ceiling = nullptr;  ///< None leaves the sky open.
  const TileModel* ceiling_fixture = nullptr;
  double floor_height = 0;
  double ceiling_height = 3;
  std::string marker;
  Orientation tile_orientation;  ///< Of an open cell; a wall always stands upright.
  Orientation fixture_orientation;
  std::vector<Fixture> more_fixtures;  ///< After `fixture`.
  Orientation ceiling_orientation;
  const TileModel* step_wall = nullptr;  ///< For the steps between heights, in place of that of type 0.
  bool is_hole = false;                  ///< It is open down to the open cell of a storey below.
  bool is_exit = false;                  ///< It is solid, until a generator opens it.

  void add(Fixture added);
  /// Visits each but the `ceiling_fixture`. In an open cell, one whose host is a ceiling hangs from that.
  template <class Visit>
  void for_each_fixture(const Visit& visit) const {
    if (fixture != nullptr) visit(Fixture{fixture, fixture_orientation});
    for (const Fixture& each : more_fixtures) visit(each);
  }
};

/// Column c of row r covers X c..c+1 and Z r..r+1.
struct Level {
  int width = 0;
  int height = 0;
  /// Type 0 is solid: it fills everything off the grid, and its tile covers the steps between heights.
  std::vector<CellType> types;
  std::vector<std::uint32_t> cells;  ///< Types, row by row.
  std::vector<Marker> markers;       ///< Besides those of the cells.

  [[nodiscard]] bool contains(int column, int row) const {
    return column >= 0 && row >= 0 && column < width && row < height;
  }
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * width + column;
  }
  [[nodiscard]] const CellType& at(int column, int row) const {
    return types[contains(column, row) ? cells[index(column, row)] : 0];
  }
};

/// Throws `Error` for a level that breaks the rules above. It stops at a limit, which `load_of` then names.
LevelLayout layout_of(const Level& level);
/// Throws `Error` for a level that breaks the rules above or a limit.
Model build_level(const Kit& kit, const Level& level, const LevelOptions& options = {});

}  // namespace tilewright
