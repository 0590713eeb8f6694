#include "geometry/map/legend.hpp"

#include <fmt/format.h>
#include <utility>

#include "grammar/unicode.hpp"

namespace tilewright {
namespace {

/// A Fixture that names its host needs that host. Any other that does not block adds to the cell below.
bool is_solid(const CellSpec& cell, const TileModel* tile, const CellType* below) {
  if (cell.blocking) return cell.blocking->value;
  if (cell.exit) return true;
  if (tile != nullptr && tile->fixture && tile->host == Host::Wall) return true;
  if (cell.floor) return false;
  if (below != nullptr && (tile == nullptr || tile->fixture)) return below->solid;
  return tile != nullptr && tile->blocking && !(tile->fixture && tile->host);
}

}  // namespace

Legend::Legend(const MapSpec& map, Kit& kit) : map_(map), kit_(kit), diagnostics_(kit.report().diagnostics) {
  static const SymbolSpec kSolid{.cell = {.blocking = Located<bool>{true}}};
  static const SymbolSpec kOpen{.cell = {.blocking = Located<bool>{false}}};
  for (const Alias& alias : {map.defaults.wall, map.defaults.open.tile, map.defaults.open.ceiling})
    tile(alias);
  for (const SymbolSpec& symbol : map.symbols) {
    add_keys(symbol);
    if (!is_own(symbol)) continue;
    for (const Alias& alias : {symbol.cell.tile, symbol.cell.floor, symbol.cell.ceiling}) tile(alias);
    for (const PlaceSpec& place : symbol.places) {
      if (place.tile) kit.project().resolve(place.tile->value, place.tile->span, Wanted::Tile, kit.report());
    }
  }
  keys_.insert({{"#", &kSolid}, {".", &kOpen}});
  for (const auto& [key, symbol] : keys_) {
    if (key.size() == 1 && static_cast<unsigned char>(key[0]) < ascii_.size()) ascii_.at(key[0]) = symbol;
  }
}

bool Legend::is_own(const SymbolSpec& symbol) const {
  return !symbol.keys || symbol.keys->span.source == map_.span.source;
}

void Legend::add_keys(const SymbolSpec& symbol) {
  if (!symbol.keys) return;
  const Span where = symbol.keys->span;
  if (symbol.keys->value.empty())
    diagnostics_.report(Code::BadValue, where, "'keys' needs at least one character");
  for (const std::string_view key : graphemes(symbol.keys->value)) {
    if (key == " ") {
      diagnostics_.report(Code::BadValue, where, "a space leaves its cell as it is, so it cannot be a key");
      continue;
    }
    // The Symbols of a base come first, and give way.
    const SymbolSpec* earlier = std::exchange(keys_[composed(key)], &symbol);
    if (earlier != nullptr && earlier->keys->span.source == where.source)
      diagnostics_.report(Code::Duplicate, where, fmt::format("'{}' already has a Symbol", key));
  }
}

const SymbolSpec* Legend::find(std::string_view key) const {
  if (key.size() == 1 && static_cast<unsigned char>(key[0]) < ascii_.size()) return ascii_.at(key[0]);
  const auto found = keys_.find(composed(key));
  return found != keys_.end() ? found->second : nullptr;
}

const TileModel* Legend::tile(const Alias& alias) {
  return alias && !alias->value.empty() ? kit_.tile(alias->value, alias->span) : nullptr;
}

const TileModel* Legend::surface_tile(const Alias& alias, std::string_view role) {
  const TileModel* found = tile(alias);
  if (found != nullptr && found->fixture) {
    diagnostics_.report(
        Code::BadValue, alias->span,
        fmt::format("a Fixture has no surface of its own, so it cannot be the map's {}", role));
  }
  return found;
}

void Legend::read_heights(const CellSpec& cell, double elevation, CellType& type) {
  if (cell.floor_height) type.floor_height = cell.floor_height->value;
  if (cell.ceiling_height) type.ceiling_height = cell.ceiling_height->value;
  const std::optional<Located<double>>& changed =
      cell.ceiling_height ? cell.ceiling_height : cell.floor_height;
  if (changed && csg::snap(elevation + type.ceiling_height) <= csg::snap(elevation + type.floor_height)) {
    diagnostics_.report(Code::BadValue, changed->span,
                        fmt::format("the ceiling at {} m is not above the floor at {} m", type.ceiling_height,
                                    type.floor_height));
  }
}

StoreyCanvas Legend::blank(const StoreySpec& storey) {
  StoreyCanvas canvas{storey.name,
                      storey.elevation,
                      storey.cell,
                      {{.solid = true, .tile = surface_tile(storey.wall, "wall")}},
                      {.tile = surface_tile(storey.open.tile, "floor"),
                       .ceiling = surface_tile(storey.open.ceiling, "ceiling")}};
  read_heights(storey.open, storey.elevation, canvas.open);
  return canvas;
}

CellType Legend::type_of(const StoreyCanvas& storey, const CellType* below, const CellSpec& cell,
                         Orientation orientation) {
  const TileModel* own = tile(cell.tile);
  const bool solid = is_solid(cell, own, below);
  CellType type = below != nullptr && below->solid == solid ? *below : solid ? storey.types[0] : storey.open;
  const bool has_surface = own != nullptr && !own->fixture;
  if (has_surface) {
    type.tile = own;
    type.tile_orientation = orientation;
  } else if (own != nullptr && storey.cell == 1) {
    type.add({own, orientation});
  }
  const TileModel* ceiling = tile(cell.ceiling);
  if (ceiling != nullptr && ceiling->fixture) {
    type.ceiling_fixture = ceiling;
  } else if (cell.ceiling) {
    type.ceiling = ceiling;
  }
  const auto warn_if_given = [this](const auto& field, std::string_view name) {
    if (field)
      diagnostics_.report(Code::IgnoredField, field->key,
                          fmt::format("'{}' is for open cells, and these are solid", name));
  };
  if (solid) {
    type.is_exit = type.is_exit || cell.exit;
    warn_if_given(cell.floor, "floor");
    warn_if_given(cell.ceiling, "ceiling");
    warn_if_given(cell.ceiling_height, "ceiling_height");
    warn_if_given(cell.floor_height, "floor_height");
    warn_if_given(cell.marker, "marker");
    return type;
  }
  if (cell.exit)
    diagnostics_.report(Code::Conflict, cell.exit->key, "an exit is a solid cell, until a corridor opens it");
  read_heights(cell, storey.elevation, type);
  if (cell.floor || cell.blocking || has_surface) type.is_hole = cell.floor && cell.floor->value.empty();
  if (cell.floor && has_surface)
    diagnostics_.report(Code::Conflict, cell.floor->key, "'floor' goes only with a 'tile' that is a Fixture");
  if (const TileModel* floor = surface_tile(cell.floor, "floor")) {
    type.tile = floor;
    type.tile_orientation = orientation;
  }
  return type;
}

std::uint32_t Legend::painted(StoreyCanvas& storey, std::optional<std::uint32_t> below, const CellSpec& cell,
                              Orientation orientation) {
  const auto [entry, added] =
      painted_.try_emplace({&storey, below, &cell, orientation.bits}, storey.types.size());
  if (added) {
    used_.insert(&cell);
    storey.types.push_back(type_of(storey, below ? &storey.types[*below] : nullptr, cell, orientation));
  }
  return entry->second;
}

const PlaceSpec* Legend::place_for_fixture(const CellSpec& cell) {
  const auto [entry, added] = fixtures_.try_emplace(&cell);
  if (const TileModel* own = added ? tile(cell.tile) : nullptr; own != nullptr && own->fixture)
    entry->second = PlaceSpec{{.span = cell.tile->span}, cell.tile};
  return entry->second ? &*entry->second : nullptr;
}

const MarkerSpec* Legend::plain_marker(const CellSpec& cell) {
  if (!cell.marker) return nullptr;
  return &markers_.try_emplace(&cell, MarkerSpec{{cell.marker->value, cell.marker->span}}).first->second;
}

void Legend::check_unused() {
  const StoreyCanvas storey = blank(map_.defaults);
  for (const SymbolSpec& symbol : map_.symbols) {
    if (is_own(symbol) && !used_.contains(&symbol.cell)) type_of(storey, nullptr, symbol.cell, {});
  }
}

}  // namespace tilewright
