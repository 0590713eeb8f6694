#include "geometry/level/level.hpp"

#include <algorithm>

#include "compiler/world/map_spec.hpp"
#include "geometry/level/storeys.hpp"

namespace tilewright {
namespace {

void check_cells(const Level& level) {
  if (std::min(level.width, level.height) < 1 || std::max(level.width, level.height) > kMaxMapSide)
    throw Error("a level has 1 to 1,024 cells a side");
  if (level.cells.size() != level.index(0, level.height) ||
      std::ranges::max(level.cells) >= level.types.size() || !level.types[0].solid)
    throw Error("a level needs a type for each cell, and type 0 must be solid");
  for (const CellType& type : level.types) {
    const bool fits = type.floor_height >= -kMaxReach && type.floor_height < type.ceiling_height &&
                      type.ceiling_height <= kMaxReach;
    if (type.tile == nullptr || (!type.solid && !fits))
      throw Error("each cell type needs a tile, and a ceiling above its floor within 1,000 m");
    if (type.is_hole) throw Error("a hole needs a storey below it, and a Level has only one");
  }
}

}  // namespace

void CellType::add(Fixture added) {
  if (fixture == nullptr) {
    fixture = added.tile;
    fixture_orientation = added.orientation;
  } else {
    more_fixtures.push_back(added);
  }
}

LevelLayout layout_of(const Level& level) {
  check_cells(level);
  const StoreyCells only{.cells = &level};
  LevelLoad load;
  LevelLayout layout = Storeys({&only, 1}).lay_out(load);
  for (int row = 0; row < level.height; ++row) {
    for (int column = 0; column < level.width; ++column) {
      const CellType& type = level.at(column, row);
      if (!type.marker.empty())
        layout.entities.push_back({{type.marker, {column + 0.5, type.floor_height, row + 0.5}}});
    }
  }
  for (const Marker& marker : level.markers) layout.entities.push_back({marker});
  return layout;
}

Model build_level(const Kit& kit, const Level& level, const LevelOptions& options) {
  return build_level(kit, layout_of(level), options);
}

}  // namespace tilewright
