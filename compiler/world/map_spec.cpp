#include "compiler/world/map_spec.hpp"

#include "compiler/world/located.hpp"

namespace tilewright {
namespace {

/// The fields that a Map and a Symbol both have.
CellSpec room_of(const Block& block) {
  CellSpec cell{.ceiling = located(block, key::map::kCeiling),
                .floor_height = located(block, key::map::kFloorHeight),
                .ceiling_height = located(block, key::map::kCeilingHeight)};
  if (block[key::map::kCeiling].is_choice) cell.ceiling->value.clear();
  return cell;
}

SymbolSpec symbol_of(const Block& block) {
  SymbolSpec symbol{located(block, key::symbol::kKeys), room_of(block)};
  symbol.cell.tile = located(block, key::symbol::kTile);
  symbol.cell.blocking = located(block, key::symbol::kBlocking);
  symbol.cell.marker = located(block, key::symbol::kMarker);
  return symbol;
}

}  // namespace

MapSpec map_spec(const Asset& asset) {
  const Block& map = *asset.root();
  MapSpec spec{.name = map.get(key::kName),
               .wall = located(map, key::map::kWall),
               .open = room_of(map),
               .layout = located(map, key::map::kLayout)};
  spec.open.tile = located(map, key::map::kFloor);
  for (const Block* symbol : map.all(BlockKind::Symbol)) spec.symbols.push_back(symbol_of(*symbol));
  if (const Block* grid = map.child(BlockKind::Grid)) spec.grid = GridSpec{grid->span, grid->rows};
  return spec;
}

}  // namespace tilewright
