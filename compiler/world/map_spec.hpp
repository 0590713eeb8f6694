#pragma once
#include "compiler/world/tile_spec.hpp"

namespace tilewright {

/// Cells on one side of a Map.
inline constexpr int kMaxMapSide = 1024;

/// What a Map says of some of its cells. Whatever is absent stays as the Map's defaults have it.
struct CellSpec {
  std::optional<Located<std::string>> tile;     ///< An alias.
  std::optional<Located<std::string>> ceiling;  ///< An alias, or empty for the open sky.
  std::optional<Located<bool>> blocking;
  std::optional<Located<double>> floor_height;
  std::optional<Located<double>> ceiling_height;
  std::optional<Located<std::string>> marker;
};

struct SymbolSpec {
  std::optional<Located<std::string>> keys;  ///< The characters that stand for it.
  CellSpec cell;
};

struct GridSpec {
  Span span;
  std::vector<Span> rows;
};

/// A Map as it is written. After an error in it, a part that is required may be absent.
struct MapSpec {
  std::string name;
  std::optional<Located<std::string>> wall;
  CellSpec open;  ///< The default of open cells; its `tile` is the floor.
  std::vector<SymbolSpec> symbols;
  std::optional<GridSpec> grid;
  std::optional<Located<std::string>> layout;  ///< The path of a Tiled map, in place of a grid.
};

/// Requires: a Map.
MapSpec map_spec(const Asset& asset);

}  // namespace tilewright
