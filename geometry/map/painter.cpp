#include "geometry/map/painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/project/configure.hpp"
#include "compiler/world/generate_spec.hpp"
#include "geometry/map/stamp.hpp"
#include "geometry/tiled/entity.hpp"
#include "geometry/tiled/symbol.hpp"

namespace tilewright {
namespace {

/// A cell keeps only the last `marker` that was painted on it, and none if it is solid. They come first, in
/// reading order, and then the Markers as they are declared.
void order_markers(StoreyCanvas& storey) {
  std::map<std::array<int, 2>, Sited<MarkerSpec>> plain;
  std::erase_if(storey.markers, [&](const Sited<MarkerSpec>& marker) {
    if (marker.is_plain) plain.insert_or_assign({marker.area.low.z, marker.area.low.x}, marker);
    return marker.is_plain;
  });
  std::deque<Sited<MarkerSpec>> kept;
  for (auto& [cell, marker] : plain) {
    if (!marker.spec->name.empty() && !storey.type_at(marker.area.low).solid)
      kept.push_back(std::move(marker));
  }
  storey.markers.insert(storey.markers.begin(), kept.begin(), kept.end());
}

bool has_cells(const StoreySpec& storey) { return storey.grid || storey.layout || !storey.overlays.empty(); }

StoreyCanvas* storey_at(Canvas& canvas, double elevation) {
  const auto found = std::ranges::find(canvas.storeys, csg::snap(elevation), [](const StoreyCanvas& storey) {
    return csg::snap(storey.elevation);
  });
  return found != canvas.storeys.end() ? &*found : nullptr;
}

}  // namespace

struct Painter::PaintedMap {
  PaintedMap(Asset map, Kit& kit) : asset(std::move(map)), spec(map_spec(asset)), legend(spec, kit) {}

  Asset asset;
  MapSpec spec;
  Legend legend;
  Canvas canvas;
  bool is_whole = false;

  // What Tiled's files stand for.
  std::map<const StoreySpec*, tiled::Layout> layouts;
  std::deque<tiled::TileSymbol> tiles;
  std::deque<std::variant<PlaceSpec, MarkerSpec>> objects;
};

Painter::Painter(Kit& kit) : kit_(kit), diagnostics_(kit.report().diagnostics) {}

Painter::~Painter() = default;

const Canvas* Painter::paint(const Asset& map) {
  std::unique_ptr<PaintedMap>& painted = maps_[map.id()];
  if (!painted) {
    painted = std::make_unique<PaintedMap>(map, kit_);
    const bool is_outermost = open_.empty();
    open_.push_back(&painted->asset);
    try {
      paint_all(*painted);
      painted->is_whole = true;
    } catch (const Failure& failure) {
      if (!is_outermost) throw;
      diagnostics_.add(failure.diagnostic);
    }
    open_.pop_back();
  }
  return painted->is_whole && !diagnostics_.has_errors() ? &painted->canvas : nullptr;
}

void Painter::spend(std::int64_t cells, std::size_t sites, Span where) {
  cells_ += cells;
  sites_ += sites;
  if (cells_ > std::int64_t{64} << 20)
    throw Failure(Code::Limit, where, "the Grids and Rooms paint more than 64 million cells in all");
  if (sites_ > static_cast<std::size_t>(kMaxInstances))
    throw Failure(Code::Limit, where,
                  "the level has more than 4 million Places, Markers, Rooms and kinds of cell");
}

void Painter::cover(PaintedMap& map, StoreyCanvas& storey, Step size, Span where) {
  storey.size = {std::max(storey.size.x, size.x), std::max(storey.size.z, size.z)};
  const Step all = map.canvas.size();
  if (std::max(all.x, all.z) > kMaxMapSide)
    throw Failure(Code::Limit, where, "a map has at most 1,024 cells a side, in metres");
  if (std::ssize(map.canvas.storeys) > kMaxStoreys)
    throw Failure(Code::Limit, where, "a map has at most 256 storeys");
  if (std::ssize(map.canvas.storeys) * all.x * all.z > kMaxLevelCells)
    throw Failure(Code::Limit, where, "a map's width times its depth times its storeys is at most 8,388,608");
}

void Painter::paint_all(PaintedMap& map) {
  std::vector<std::pair<const StoreySpec*, StoreyCanvas*>> storeys;
  std::array<std::int64_t, 2> origin{INT64_MAX, INT64_MAX};
  for (const StoreySpec& spec : map.spec.storeys) {
    if (!has_cells(spec)) continue;
    storeys.emplace_back(&spec, &map.canvas.storeys.emplace_back(map.legend.blank(spec)));
    cover(map, *storeys.back().second, {}, spec.span);
    std::optional<tiled::Layout> layout =
        spec.layout ? tiled::read_layout(*spec.layout, kit_.project(), kit_.report()) : std::nullopt;
    if (!layout) continue;
    spend(std::int64_t{layout->width} * layout->height, 0, spec.layout->span);
    origin = {std::min(origin[0], layout->origin[0]), std::min(origin[1], layout->origin[1])};
    map.layouts.emplace(&spec, std::move(*layout));
  }
  if (is_legend(map.asset))
    throw Failure(Code::Missing, map.spec.span, "Map needs a Grid, a 'layout', a Storey or a Room");

  // A Room may reach into any storey, so all have their first cells before any has more.
  for (const auto& [spec, storey] : storeys) {
    if (spec->grid) paint_grid(map, *spec->grid, *storey, true);
    const auto found = map.layouts.find(spec);
    if (found == map.layouts.end()) continue;
    const tiled::Layout& layout = found->second;
    const auto along = [&](std::size_t axis) {
      return static_cast<int>(std::min<std::int64_t>(layout.origin.at(axis) - origin.at(axis), kMaxMapSide));
    };
    const Step shift{along(0), along(1)};
    const CellArea area = area_of({shift.x, shift.z}, {layout.width, layout.height}, storey->cell);
    cover(map, *storey, area.high(), spec->layout->span);
    storey->origins.push_back({area, spec->layout->span});
    paint_layout(map, layout, shift, *storey);
    add_objects(map, layout, shift, *storey);
  }
  for (const auto& [spec, storey] : storeys) {
    for (const auto& overlay : spec->overlays) {
      if (const auto* grid = std::get_if<GridSpec>(&overlay)) paint_grid(map, *grid, *storey, false);
      if (const auto* room = std::get_if<RoomSpec>(&overlay)) paint_room(map, *room, *storey);
    }
  }
  for (const auto& [spec, storey] : storeys) add_sites(map, *spec, *storey);
  for (const StoreySpec& spec : map.spec.storeys) {
    if (has_cells(spec) || (spec.places.empty() && spec.markers.empty())) continue;
    StoreyCanvas* ground = storey_at(map.canvas, spec.elevation);
    if (ground == nullptr) {
      throw Failure(Code::Missing, spec.places.empty() ? spec.markers[0].span : spec.places[0].span,
                    "the map has no storey at this elevation; move this into a Storey");
    }
    add_sites(map, spec, *ground);
  }
  std::ranges::for_each(map.canvas.storeys, order_markers);
  map.legend.check_unused();
}

void Painter::add_sites(PaintedMap& map, const StoreySpec& spec, StoreyCanvas& storey) {
  const auto add = [&]<class Spec>(const Spec& item, CellPair size, std::deque<Sited<Spec>>& to) {
    if (!item.at) return;
    const CellArea area = area_of(item.at->value, size, storey.cell);
    cover(map, storey, area.high(), item.at->span);
    to.push_back({&item, area, item.at->span, {}, "", map.spec.seed});
  };
  for (const PlaceSpec& place : spec.places) add(place, place.size, storey.places);
  for (const MarkerSpec& marker : spec.markers) add(marker, {1, 1}, storey.markers);
}

/// With `only_type`, the cell's type is known already.
void Painter::paint_cell(PaintedMap& map, const SymbolUse& use, std::optional<std::uint32_t> only_type,
                         StoreyCanvas& storey) {
  const CellSpec& spec = use.symbol->cell;
  const CellArea area = area_of({use.cell.x, use.cell.z}, {1, 1}, storey.cell);
  const std::size_t types = storey.types.size();
  area.for_each([&](Step place) {
    std::uint32_t& type = storey[place].type;
    type = only_type ? *only_type : map.legend.painted(storey, type, spec, use.orientation);
  });
  if (const MarkerSpec* marker = map.legend.plain_marker(spec))
    storey.markers.push_back({.spec = marker, .area = area, .where = use.where, .is_plain = true});
  if (const PlaceSpec* place = storey.cell > 1 ? map.legend.place_for_fixture(spec) : nullptr)
    storey.places.push_back({place, area, use.where, use.orientation, "", map.spec.seed});
  spend(std::int64_t{storey.cell} * storey.cell,
        storey.types.size() - types + use.symbol->places.size() + use.symbol->markers.size() +
            (spec.marker ? 1 : 0),
        use.where);
}

void Painter::paint_grid(PaintedMap& map, const GridSpec& grid, StoreyCanvas& storey, bool is_first) {
  CellArea& area = storey.origins.emplace_back(StoreyCanvas::Origin{{{}, {}}, grid.span, &grid}).area;
  std::vector<SymbolUse> uses;
  std::unordered_map<const SymbolSpec*, std::uint32_t> first_types;
  for (int row = 0; row < std::ssize(grid.rows); ++row) {
    const std::vector<std::string_view> keys = characters_of(grid.rows[row]);
    area.size = {std::max(area.size.x, static_cast<int>(keys.size()) * storey.cell), (row + 1) * storey.cell};
    cover(map, storey, area.size, grid.rows[row]);
    for (int column = 0; column < std::ssize(keys); ++column) {
      const std::string_view key = keys[column];
      if (key == " ") continue;
      const SymbolUse use{map.legend.find(key), key, {column, row}, Span::of(*grid.span.source, key)};
      if (use.symbol == nullptr) {
        if (diagnostics_.full()) continue;
        diagnostics_.report(Code::Unresolved, use.where,
                            key == "\t" ? "a tab has no width in a Grid; use spaces"
                                        : fmt::format("no Symbol defines '{}'", key));
        continue;
      }
      std::uint32_t& first_type = first_types[use.symbol];
      if (is_first && first_type == 0)
        first_type = map.legend.painted(storey, std::nullopt, use.symbol->cell);
      paint_cell(map, use, is_first ? std::optional(first_type) : std::nullopt, storey);
      if (!use.symbol->places.empty() || !use.symbol->markers.empty()) uses.push_back(use);
    }
  }
  add_symbol_sites(uses, map.spec.seed, storey, diagnostics_);
}

void Painter::paint_layout(PaintedMap& map, const tiled::Layout& layout, Step shift, StoreyCanvas& storey) {
  std::unordered_map<std::uint32_t, const tiled::TileSymbol*> symbols;
  std::set<std::uint32_t> turned_walls;
  std::vector<SymbolUse> uses;
  const auto find = [&map](std::string_view key) { return map.legend.find(key); };
  for (const tiled::Patch& patch : layout.patches) {
    for (int i = 0; i < std::ssize(patch.ids) && !diagnostics_.full(); ++i) {
      const std::uint32_t id = patch.ids[i] & ~tiled::kFlipBits;
      if (id == 0) continue;
      const Step cell = shift + Step{static_cast<int>(patch.column) + i % patch.width,
                                     static_cast<int>(patch.row) + i / patch.width};
      const auto name = [&cell] { return fmt::format("the tile in column {} of row {}", cell.x, cell.z); };
      const tiled::TileSymbol*& tile = symbols[id];
      if (tile == nullptr) {
        const auto record = layout.tiles.find(id);
        if (record == layout.tiles.end() || !tiled::is_symbol(record->second)) {
          diagnostics_.report(
              Code::Unresolved, patch.span,
              fmt::format("{}, with id {}, has no 'recipe' property and no field of a Symbol", name(), id));
        }
        tile = &map.tiles.emplace_back(record != layout.tiles.end()
                                           ? tiled::symbol_of(record->second, find, diagnostics_)
                                           : tiled::TileSymbol());
      }
      const SymbolUse use{
          &tile->symbol, tile->key, cell, patch.span, {static_cast<std::uint8_t>(patch.ids[i] >> 29U)}};
      // The lowest tile of a cell has nothing to keep.
      const Step corner = area_of({cell.x, cell.z}, {1, 1}, storey.cell).low;
      paint_cell(map, use,
                 storey.at(corner).type == 0 ? std::optional(map.legend.painted(
                                                   storey, std::nullopt, tile->symbol.cell, use.orientation))
                                             : std::nullopt,
                 storey);
      const bool has_sites = !tile->symbol.places.empty() || !tile->symbol.markers.empty();
      if (has_sites) uses.push_back(use);
      if (use.orientation.bits != 0 && !has_sites && storey.type_at(corner).solid &&
          turned_walls.insert(patch.ids[i]).second)
        diagnostics_.report(Code::IgnoredField, patch.span,
                            name() + " is flipped or turned, but a wall always stands upright");
    }
  }
  add_symbol_sites(uses, map.spec.seed, storey, diagnostics_);
}

void Painter::add_objects(PaintedMap& map, const tiled::Layout& layout, Step shift, StoreyCanvas& storey) {
  for (const tiled::Object& object : layout.objects) {
    const auto& spec = map.objects.emplace_back(tiled::entity_of(
        object, storey.cell, storey.open.ceiling_height - storey.open.floor_height, diagnostics_));
    const std::array middle{(object.column + shift.x) * storey.cell, (object.row + shift.z) * storey.cell};
    const auto* place = std::get_if<PlaceSpec>(&spec);
    const Step size = place != nullptr ? area_of({}, place->size, storey.cell).size : Step{1, 1};
    const auto corner = [](double at, int length) {
      return static_cast<int>(
          std::clamp<double>(std::floor(at - length / 2.0 + 0.5), -kMaxMapSide, kMaxMapSide));
    };
    const CellArea area{{corner(middle[0], size.x), corner(middle[1], size.z)}, size};
    const std::array nudge{middle[0] - area.low.x - size.x / 2.0, middle[1] - area.low.z - size.z / 2.0};
    if (place == nullptr) {
      storey.markers.push_back(
          {&std::get<MarkerSpec>(spec), area, object.element.span, {}, "", map.spec.seed, nudge});
      continue;
    }
    if (std::min(area.low.x, area.low.z) < 0)
      throw Failure(Code::BadValue, object.element.span,
                    "this reaches past the top or the left edge of the map");
    cover(map, storey, area.high(), object.element.span);
    spend(std::int64_t{size.x} * size.z, 1, object.element.span);
    storey.places.push_back({place, area, object.element.span, {}, "", map.spec.seed, nudge});
  }
}

void Painter::paint_room(PaintedMap& map, const RoomSpec& room, StoreyCanvas& storey) {
  std::optional<Asset> asset =
      room.map ? kit_.project().resolve(room.map->value, room.map->span, Wanted::Map, kit_.report())
               : std::nullopt;
  if (!asset) return;
  asset = configured(std::move(*asset), room.settings, diagnostics_);
  if (const auto same = std::ranges::find(open_, asset->alias, &Asset::alias); same != open_.end()) {
    std::string chain;
    for (auto each = same; each != open_.end(); ++each) chain += (*each)->alias + " -> ";
    throw Failure(Code::Cycle, room.map->span,
                  fmt::format("a Map is a Room of itself: {}{}", chain, asset->alias));
  }
  if (has_generate(*asset))
    throw Failure(Code::BadValue, room.map->span,
                  "a Map that has a Generate cannot be a Room; print it with 'tilewright generate'");
  if (is_legend(*asset))
    throw Failure(Code::Missing, room.map->span, fmt::format("'{}' has no Grid to stamp", asset->alias));
  if (open_.size() > kMaxNesting)
    throw Failure(Code::Limit, room.map->span, "Rooms nest more than 256 levels deep");
  const Canvas* inner = paint(*asset);
  if (inner == nullptr) return;

  const Stamp stamp(room, *inner, storey.cell);
  spend(0, inner->rooms.size() + 1, room.span);
  map.canvas.rooms.push_back(room.name);
  const auto number = static_cast<std::uint32_t>(map.canvas.rooms.size());
  for (const std::string& name : inner->rooms) map.canvas.rooms.push_back(room.name + "." + name);
  for (const StoreyCanvas& from : inner->storeys) {
    const double elevation = storey.elevation + from.elevation;
    StoreyCanvas* to = from.elevation == 0 ? &storey : storey_at(map.canvas, elevation);
    if (to == nullptr) {
      to = &map.canvas.storeys.emplace_back(
          StoreyCanvas{room.name + "." + from.name, elevation, storey.cell, {from.types[0]}, from.open});
    }
    cover(map, *to, stamp.area().high(), room.span);
    spend(std::int64_t{from.size.x} * from.size.z,
          from.types.size() + from.places.size() + from.markers.size(), room.span);
    if (const std::uint32_t under = stamp.paint(from, *to, number, map.spec.seed); under != 0) {
      diagnostics_.report(
          Code::IgnoredField, room.span,
          fmt::format("this covers open cells of the Room '{}', whose Places and Markers stay",
                      map.canvas.rooms[under - 1]));
    }
  }
}

}  // namespace tilewright
