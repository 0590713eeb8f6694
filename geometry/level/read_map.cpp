#include <fmt/format.h>

#include "geometry/level/check_level.hpp"
#include "geometry/level/level.hpp"
#include "geometry/level/read_map.hpp"
#include "geometry/tiled/layout.hpp"
#include "geometry/tiled/symbol.hpp"
#include "grammar/text.hpp"
#include "grammar/unicode.hpp"

namespace tilewright {
namespace {

/// A row's characters as people see them, without the spaces after the last.
std::vector<std::string_view> cells_of(Span row) {
  constexpr std::size_t kLongest = 64 * (kMaxMapSide + std::size_t{1});
  const std::string_view text =
      row.text().substr(0, std::min(row.text().find_last_not_of(" \t") + 1, kLongest));
  return graphemes(text.substr(0, valid_utf8_prefix(text)));
}

/// A Fixture that names its host needs that host. Any other that does not block adds to the cell below.
bool is_solid(const TileModel* tile, const CellType* below) {
  if (tile != nullptr && tile->fixture && tile->host == Host::Wall) return true;
  if (below != nullptr && (tile == nullptr || tile->fixture)) return below->solid;
  return tile != nullptr && tile->blocking && !(tile->fixture && tile->host);
}

class MapReader {
 public:
  MapReader(const MapSpec& map, Kit& kit) : map_(map), kit_(kit), diagnostics_(kit.report().diagnostics) {}

  std::optional<Level> run(bool limits_lights) {
    const CellType wall{.solid = true, .tile = default_tile(map_.wall, "wall")};
    open_ = {.tile = default_tile(map_.open.tile, "floor"),
             .ceiling = default_tile(map_.open.ceiling, "ceiling")};
    read_heights(map_.open, open_);
    level_.types = {wall, open_};
    for (const SymbolSpec& symbol : map_.symbols) read_symbol(symbol);
    keys_.insert({{" ", 0}, {"#", 0}, {".", 1}});
    const std::optional<GridSpec>& grid = map_.grid;
    const bool whole = grid ? read_grid(*grid) : map_.layout && read_layout();
    if (!whole || diagnostics_.has_errors()) return std::nullopt;
    const Span cells = grid ? grid->span : map_.layout->span;
    if (std::ranges::all_of(level_.cells, [this](std::uint32_t type) { return level_.types[type].solid; })) {
      diagnostics_.report(Code::Missing, cells, "the map has no open cell");
    } else if (const std::string excess = load_of(level_).excess(); !excess.empty()) {
      diagnostics_.report(Code::Limit, cells, excess);
    } else {
      const auto locate = [&](int column, int row) {
        return grid ? Span::of(*grid->span.source, cells_of(grid->rows[row]).at(column)) : cells;
      };
      check_level(level_, limits_lights, locate, diagnostics_);
    }
    return diagnostics_.has_errors() ? std::nullopt : std::optional(std::move(level_));
  }

 private:
  using Alias = std::optional<Located<std::string>>;

  const TileModel* tile(const Alias& alias) {
    return alias && !alias->value.empty() ? kit_.tile(alias->value, alias->span) : nullptr;
  }

  const TileModel* default_tile(const Alias& alias, std::string_view role) {
    const TileModel* found = tile(alias);
    if (found != nullptr && found->fixture) {
      diagnostics_.report(
          Code::BadValue, alias->span,
          fmt::format("a Fixture has no surface of its own, so it cannot be the map's {}", role));
    }
    return found;
  }

  void read_heights(const CellSpec& cell, CellType& type) {
    if (cell.floor_height) type.floor_height = cell.floor_height->value;
    if (cell.ceiling_height) type.ceiling_height = cell.ceiling_height->value;
    const std::optional<Located<double>>& changed =
        cell.ceiling_height ? cell.ceiling_height : cell.floor_height;
    if (changed && csg::snap(type.ceiling_height) <= csg::snap(type.floor_height)) {
      diagnostics_.report(Code::BadValue, changed->span,
                          fmt::format("the ceiling at {} m is not above the floor at {} m",
                                      type.ceiling_height, type.floor_height));
    }
  }

  void warn_if_given(const auto& field, std::string_view name) {
    if (field)
      diagnostics_.report(Code::IgnoredField, field->key,
                          fmt::format("'{}' is for open cells, and these are solid", name));
  }

  /// `below` is what a lower layer has put in the cell. A symbol with no surface of its own adds to that.
  CellType type_of(const CellSpec& cell, const CellType* below = nullptr, Orientation orientation = {}) {
    const TileModel* own = tile(cell.tile);
    const bool solid = cell.blocking ? cell.blocking->value : is_solid(own, below);
    CellType type = solid ? level_.types[0] : open_;
    if (below != nullptr && below->solid == solid) type = *below;
    if (own != nullptr && own->fixture) {
      type.add({own, orientation});
    } else if (own != nullptr) {
      type.tile = own;
      type.tile_orientation = orientation;
    }
    const TileModel* ceiling = tile(cell.ceiling);
    if (ceiling != nullptr && ceiling->fixture) {
      type.ceiling_fixture = ceiling;
    } else if (cell.ceiling) {
      type.ceiling = ceiling;
    }
    if (solid) {
      warn_if_given(cell.ceiling, "ceiling");
      warn_if_given(cell.ceiling_height, "ceiling_height");
      warn_if_given(cell.floor_height, "floor_height");
      warn_if_given(cell.marker, "marker");
    } else {
      read_heights(cell, type);
      if (cell.marker) type.marker = cell.marker->value;
    }
    return type;
  }

  void read_symbol(const SymbolSpec& symbol) {
    level_.types.push_back(type_of(symbol.cell));
    if (!symbol.keys) return;
    const Span where = symbol.keys->span;
    if (symbol.keys->value.empty())
      diagnostics_.report(Code::BadValue, where, "'keys' needs at least one character");
    for (const std::string_view key : graphemes(symbol.keys->value)) {
      if (key == " ") {
        diagnostics_.report(Code::BadValue, where, "a space is always solid wall, so it cannot be a key");
      } else if (!keys_.emplace(composed(key), level_.types.size() - 1).second) {
        diagnostics_.report(Code::Duplicate, where, fmt::format("'{}' already has a Symbol", key));
      }
    }
  }

  bool read_grid(const GridSpec& grid) {
    for (const Span row : grid.rows) {
      level_.width = std::max(level_.width, static_cast<int>(cells_of(row).size()));
      if (++level_.height > kMaxMapSide || level_.width > kMaxMapSide) {
        diagnostics_.report(Code::Limit, row, "a map has at most 1,024 cells a side");
        return false;
      }
    }
    level_.cells.resize(level_.index(0, level_.height));
    for (int row = 0; row < level_.height; ++row) {
      std::size_t index = level_.index(0, row);
      for (const std::string_view key : cells_of(grid.rows[row])) {
        const auto found = key.size() == 1 ? keys_.find(key) : keys_.find(composed(key));
        level_.cells[index++] = found != keys_.end() ? found->second : 0;
        if (found != keys_.end() || diagnostics_.full()) continue;
        diagnostics_.report(Code::Unresolved, Span::of(*grid.span.source, key),
                            key == "\t" ? "a tab has no width in a Grid; use spaces"
                                        : fmt::format("no Symbol defines '{}'", key));
      }
    }
    return true;
  }

  /// The type of a cell after the tile `id` is painted on it. Type 0 is a cell with no tile yet.
  std::uint32_t painted(const tiled::Layout& layout, std::uint32_t below, std::uint32_t id, Span where,
                        std::size_t cell) {
    const auto [entry, added] = painted_.try_emplace({below, id}, below);
    if (!added) return entry->second;
    const std::string place =
        fmt::format("the tile in column {} of row {}", cell % level_.width, cell / level_.width);
    const auto record = layout.tiles.find(id & ~tiled::kFlipBits);
    const tiled::Element none;
    const tiled::Element& properties = record != layout.tiles.end() ? record->second : none;
    const CellSpec symbol = tiled::cell_spec_of(properties, diagnostics_);
    if (!tiled::is_symbol(properties))
      diagnostics_.report(Code::Unresolved, where,
                          fmt::format("{}, with id {}, has no 'recipe' property and no field of a Symbol",
                                      place, id & ~tiled::kFlipBits));
    const Orientation orientation{static_cast<std::uint8_t>(id >> 29U)};
    level_.types.push_back(type_of(symbol, below != 0 ? &level_.types[below] : nullptr, orientation));
    if (orientation.bits != 0 && level_.types.back().solid)
      diagnostics_.report(Code::IgnoredField, where,
                          place + " is flipped or turned, but a wall always stands upright");
    return entry->second = level_.types.size() - 1;
  }

  bool read_layout() {
    constexpr std::size_t kMostTypes = 1 << 20;
    const std::optional<tiled::Layout> layout =
        tiled::read_layout(*map_.layout, kit_.project(), kit_.report());
    if (!layout) return false;
    level_.width = layout->width;
    level_.height = layout->height;
    level_.cells.resize(level_.index(0, level_.height));
    for (const tiled::Patch& patch : layout->patches) {
      for (int i = 0; i < std::ssize(patch.ids) && !diagnostics_.full(); ++i) {
        if ((patch.ids[i] & ~tiled::kFlipBits) == 0) continue;
        const std::size_t cell = level_.index(static_cast<int>(patch.column) + i % patch.width,
                                              static_cast<int>(patch.row) + i / patch.width);
        level_.cells[cell] = painted(*layout, level_.cells[cell], patch.ids[i], patch.span, cell);
      }
      if (level_.types.size() <= kMostTypes) continue;
      diagnostics_.report(Code::Limit, patch.span, "the layers make more than a million kinds of cell");
      return false;
    }
    for (const tiled::Object& object : layout->objects) {
      const auto cell = [](double x) {
        return static_cast<int>(std::clamp<double>(std::floor(x), -1, kMaxMapSide));
      };
      const CellType& type = level_.at(cell(object.column), cell(object.row));
      level_.markers.push_back(
          {object.name, {object.column, (type.solid ? open_ : type).floor_height, object.row}});
    }
    return true;
  }

  const MapSpec& map_;
  Kit& kit_;
  Diagnostics& diagnostics_;
  Level level_;
  CellType open_;
  std::map<std::string, std::uint32_t, std::less<>> keys_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> painted_;
};

}  // namespace

std::optional<Level> read_map(const MapSpec& map, Kit& kit, bool limits_lights) {
  return MapReader(map, kit).run(limits_lights);
}

}  // namespace tilewright
