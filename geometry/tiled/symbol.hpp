#pragma once
#include "compiler/world/map_spec.hpp"
#include "geometry/tiled/element.hpp"

#include <functional>

namespace tilewright::tiled {

/// Whether a tile has any property that is a field of a Symbol.
bool is_symbol(const Element& tile);

struct TileSymbol {
  SymbolSpec symbol;
  std::string key;  ///< That of the Map's Symbol that it starts from, if it names one.
};

/// A tile's properties as a Map's Symbol. `recipe` is its `tile`, `symbol` is a key that `find` knows, and
/// properties that are no field are the game's.
TileSymbol symbol_of(const Element& tile, const std::function<const SymbolSpec*(std::string_view)>& find,
                     Diagnostics& diagnostics);

}  // namespace tilewright::tiled
