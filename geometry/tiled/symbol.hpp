#pragma once
#include "compiler/world/map_spec.hpp"
#include "geometry/tiled/element.hpp"

namespace tilewright::tiled {

/// Whether a tile has any property that is a field of a Symbol.
bool is_symbol(const Element& tile);

/// A tile's properties as a Map's Symbol. `recipe` is its `tile`, and properties that are no field are the
/// game's.
CellSpec cell_spec_of(const Element& tile, Diagnostics& diagnostics);

}  // namespace tilewright::tiled
