#pragma once
#include "geometry/map/canvas.hpp"

namespace tilewright {

/// One character of a Grid, or one tile of a layout, whose Symbol has Places or Markers.
struct SymbolUse {
  const SymbolSpec* symbol;
  std::string_view key;
  Step cell;  ///< In characters.
  Span where;
  Orientation orientation;
};

/// Notes the Places and Markers of all the uses in one Grid. A patch of one key that a Place is to cover as
/// an area must be a rectangle.
void add_symbol_sites(std::span<const SymbolUse> uses, std::uint64_t seed, StoreyCanvas& storey,
                      Diagnostics& diagnostics);

/// In metres.
CellArea area_of(CellPair at, CellPair size, int cell);

}  // namespace tilewright
