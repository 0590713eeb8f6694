#pragma once
#include "geometry/kit/kit.hpp"
#include "geometry/level/model.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

struct Fixture {
  const TileModel* tile = nullptr;
  Orientation orientation;  ///< On a floor.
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

/// In metres.
struct Agent {
  double radius = 0.25;
  double height = 1.8;
  double climb = 0.4;
};

struct LevelOptions {
  int chunk_side = 16;  ///< In cells.
  Agent agent;
  bool divide_lit = true;  ///< Halve the chunks that more than 8 lights reach, where that helps.
  bool ceilings = true;
  bool gameplay = true;  ///< Also make the collision and navigation meshes.
};

/// What a level's placements add up to, to hold against the limits before building.
struct LevelLoad {
  std::int64_t instances = 0;
  std::int64_t facets = 0;
  const TileModel* heaviest = nullptr;  ///< The tile that brings the most facets.

  /// Which limit it passes, or "".
  [[nodiscard]] std::string excess() const;
};

/// Each tile that varies is fitted to each of its places, so all its problems are in the kit's report after
/// this. It stops counting at a limit.
LevelLoad load_of(const Level& level);

/// Every light of the level, in world space.
std::vector<Light> lights_of(const Level& level);
/// Throws `Error` for a level that breaks the rules above or a limit.
Model build_level(const Kit& kit, const Level& level, const LevelOptions& options = {});

}  // namespace tilewright
