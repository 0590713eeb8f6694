#include "app/studio/plan.hpp"

#include <fmt/format.h>

#include "geometry/map/map_level.hpp"
#include "grammar/unicode.hpp"

namespace tilewright::app::studio {
namespace {

/// A few words on what it does.
std::string label_of(const SymbolSpec& symbol) {
  const CellSpec& cell = symbol.cell;
  if (!symbol.markers.empty()) return symbol.markers[0].name;
  if (cell.marker) return cell.marker->value;
  if (cell.floor && cell.floor->value.empty()) return "hole";
  if (cell.tile) return cell.tile->value;
  if (!symbol.places.empty() && symbol.places[0].tile) return symbol.places[0].tile->value;
  if (cell.floor) return cell.floor->value;
  if (cell.ceiling) return cell.ceiling->value.empty() ? "sky" : cell.ceiling->value;
  if (cell.exit) return "exit";
  if (cell.floor_height) return fmt::format("floor at {} m", cell.floor_height->value);
  if (cell.ceiling_height) return fmt::format("ceiling at {} m", cell.ceiling_height->value);
  return cell.blocking && cell.blocking->value ? "wall" : "floor";
}

bool is_all_in(const StoreySpec& storey, const Source* source) {
  const auto is_own = [source](const auto& spec) { return spec.span.source == source; };
  return !storey.layout && (!storey.grid || is_own(*storey.grid)) &&
         std::ranges::all_of(storey.overlays,
                             [&](const auto& overlay) { return std::visit(is_own, overlay); }) &&
         std::ranges::all_of(storey.places, is_own) && std::ranges::all_of(storey.markers, is_own);
}

Json describe_area(CellArea area, std::string_view label) {
  return {
      {"x", area.low.x}, {"z", area.low.z}, {"width", area.size.x}, {"depth", area.size.z}, {"label", label}};
}

Json describe_storey(const StoreyCanvas& storey, int number, const MapLevel& level) {
  std::vector<std::string> rows(storey.size.z, std::string(storey.size.x, ' '));
  CellArea{{}, storey.size}.for_each([&](Step cell) {
    const std::uint32_t painted = storey.at(cell).type;
    const CellType& type = storey.types[painted];
    if (painted != 0) rows[cell.z][cell.x] = type.solid ? '#' : type.is_hole ? 'o' : '.';
  });
  for (const Carving& carving : level.carvings()) {
    if (carving.storey != number) continue;
    carving.area.for_each([&](Step cell) {
      if (storey.type_at(cell).solid) rows.at(cell.z).at(cell.x) = '~';
    });
  }
  Json areas = Json::array();
  for (const Sited<PlaceSpec>& place : storey.places) {
    const PlaceSpec& spec = *place.spec;
    if (spec.at && spec.tile && place.prefix.empty())
      areas.push_back(describe_area(place.area, spec.tile->value));
  }
  for (const StoreyCanvas::Origin& origin : storey.origins) {
    if (origin.grid == nullptr) areas.push_back(describe_area(origin.area, ""));
  }
  return {{"name", storey.name}, {"elevation", storey.elevation}, {"cell", storey.cell},
          {"rows", rows},        {"areas", std::move(areas)},     {"lights", Json::array()}};
}

}  // namespace

Json describe_legend(const Asset& map) {
  const MapSpec spec = map_spec(map);
  Json symbols = Json::array();
  for (const SymbolSpec& symbol : spec.symbols) {
    if (!symbol.keys) continue;
    for (const std::string_view key : graphemes(symbol.keys->value))
      symbols.push_back({{"key", key}, {"label", label_of(symbol)}});
  }
  const bool can_move = std::ranges::all_of(
      spec.storeys, [&map](const StoreySpec& storey) { return is_all_in(storey, &map.document->source); });
  return {{"symbols", std::move(symbols)}, {"canMove", can_move}};
}

Json describe_plan(const MapLevel& level) {
  Json storeys = Json::array();
  for (int number = 0; const StoreyCanvas* storey : level.storeys())
    storeys.push_back(describe_storey(*storey, number++, level));
  for (const Light& light : lights_of(*level.layout()))
    storeys[level.storey_at(light.position)]["lights"].push_back({light.position[0], light.position[2]});
  return storeys;
}

}  // namespace tilewright::app::studio
