#include "compiler/world/map_spec.hpp"

#include <algorithm>

#include "compiler/document/formulas.hpp"
#include "compiler/world/located.hpp"
#include "compiler/world/read_effects.hpp"

namespace tilewright {
namespace {

/// An alias, or empty for `none`.
std::optional<Located<std::string>> alias_or_none(const Block& block,
                                                  schema::Key<schema::FieldType::Alias> key) {
  std::optional<Located<std::string>> alias = located(block, key);
  if (alias && block[key].is_choice) alias->value.clear();
  return alias;
}

/// One with a formula has been reported.
CellPair pair_of(const Field& field) {
  return field.formulas.empty() ? CellPair{field.integer(0), field.integer(1)} : CellPair{1, 1};
}

/// The fields that a Map, a Storey and a Symbol all have.
CellSpec heights_of(const Block& block) {
  return {.ceiling = alias_or_none(block, key::map::kCeiling),
          .floor_height = located(block, key::map::kFloorHeight),
          .ceiling_height = located(block, key::map::kCeilingHeight)};
}

SiteValues read_site_values(const Block& block, const Site& site,
                            const std::function<double(CellMeasure)>& measure, Diagnostics& diagnostics) {
  Formulas formulas(site.host, site.seed, site.id, diagnostics);
  formulas.measure_cell = measure;
  const Formulas::Copy copy(formulas, block, 0, 0);
  if (!formulas.get(block, key::solid::kWhen)) return {.exists = false};
  const Field& facing = block[key::place::kFacing];
  SiteValues values{
      .degrees = facing.is_choice ? 90 * (facing.choice % 4) : formulas.get(block, key::place::kFacing),
      .offset = formulas.get(block, key::place::kOffset)};
  if (block.is(BlockKind::Marker) && block[key::marker::kSize].given)
    values.size = formulas.get(block, key::marker::kSize);
  if (const Block* set = block.child(BlockKind::Set)) values.settings = formulas.settings(*set);
  if (const Block* properties = block.child(BlockKind::Properties))
    values.properties = formulas.properties(*properties);
  return values;
}

bool any_formula(const Block& block, bool (*test)(const Term&)) {
  return std::ranges::any_of(block.formulas, [test](const auto& entry) { return test(entry.second); }) ||
         std::ranges::any_of(
             block.fields,
             [test](const Field& field) { return std::ranges::any_of(field.formulas, test); }) ||
         std::ranges::any_of(block.children, [test](const auto& child) { return any_formula(*child, test); });
}

bool reads_distance(const Term& term) {
  return (term.kind == Term::Kind::Cell && static_cast<CellMeasure>(term.integer) == CellMeasure::Distance) ||
         std::ranges::any_of(term.operands, reads_distance);
}

SitedSpec sited_of(const Block& block, std::size_t ordinal) {
  SitedSpec spec{.name = block.name, .span = block.span, .salt = block.name.empty() ? ordinal : 0};
  if (const Field& at = block[key::place::kAt]; at.given) spec.at = {pair_of(at), at.span, at.key};
  const Field& facing = block[key::place::kFacing];
  if (facing.given) spec.facing_key = facing.key;
  spec.is_by_rule = block[key::solid::kWhen].given;
  if (facing.is_choice && static_cast<Facing>(facing.choice) > Facing::West)
    spec.found_facing = static_cast<Facing>(facing.choice);
  Diagnostics none;
  if (any_formula(block, [](const Term& /*term*/) { return true; })) {
    spec.varying = &block;
    spec.reads_distance = any_formula(block, reads_distance);
  } else {
    spec.fixed = read_site_values(block, {}, nullptr, none);
  }
  return spec;
}

std::vector<PlaceSpec> places_in(const Block& parent) {
  std::vector<PlaceSpec> places;
  for (const Block* block : parent.all(BlockKind::Place)) {
    PlaceSpec place{sited_of(*block, places.size()), located(*block, key::symbol::kTile)};
    if (const Field& sides = (*block)[key::place::kSides]; sides.given) {
      place.sides = {{}, sides.span, sides.key};
      for (const std::string& word : sides.is_choice ? std::vector{sides.text} : sides.words) {
        if (const std::optional<int> side = schema::index_of_choice(sides.spec->choices, word))
          place.sides->value.push_back(static_cast<Facing>(*side));
      }
    }
    place.size = pair_of((*block)[key::place::kSize]);
    place.is_over_area = block->get(key::place::kOver) == PlaceSpan::Area;
    place.is_optional = block->get(key::place::kOptional);
    places.push_back(std::move(place));
  }
  return places;
}

std::vector<MarkerSpec> markers_in(const Block& parent) {
  std::vector<MarkerSpec> markers;
  for (const Block* block : parent.all(BlockKind::Marker))
    markers.push_back(
        {sited_of(*block, 0), block->get(key::marker::kClass), block->get(key::marker::kReachable)});
  return markers;
}

SymbolSpec symbol_of(const Block& block) {
  SymbolSpec symbol{located(block, key::symbol::kKeys), heights_of(block), places_in(block),
                    markers_in(block)};
  symbol.cell.tile = located(block, key::symbol::kTile);
  symbol.cell.floor = alias_or_none(block, key::map::kFloor);
  symbol.cell.blocking = located(block, key::symbol::kBlocking);
  symbol.cell.marker = located(block, key::symbol::kMarker);
  if (block.get(key::symbol::kExit)) symbol.cell.exit = located(block, key::symbol::kExit);
  return symbol;
}

RoomSpec room_of(const Block& block) {
  const Block* set = block.child(BlockKind::Set);
  return {block.name,
          block.span,
          located(block, key::room::kMap),
          pair_of(block[key::place::kAt]),
          block.get(key::room::kFacing),
          block.get(key::room::kMirror),
          set != nullptr ? set->settings : std::vector<Override>()};
}

/// `storey`, with the defaults that a Map or a Storey gives.
StoreySpec with_defaults_of(const Block& block, StoreySpec storey) {
  const auto take = [](auto& field, auto given) {
    if (given) field = std::move(given);
  };
  const CellSpec own = heights_of(block);
  take(storey.wall, located(block, key::map::kWall));
  take(storey.open.tile, located(block, key::map::kFloor));
  take(storey.open.ceiling, own.ceiling);
  take(storey.open.floor_height, own.floor_height);
  take(storey.open.ceiling_height, own.ceiling_height);
  if (block[key::map::kCell].given) storey.cell = block.get(key::map::kCell);
  storey.name = block.name;
  storey.span = block.span;
  return storey;
}

StoreySpec storey_of(const Block& block, const StoreySpec& defaults) {
  StoreySpec storey = with_defaults_of(block, defaults);
  if (block.is(BlockKind::Storey)) storey.elevation = block.get(key::map::kElevation);
  storey.layout = located(block, key::map::kLayout);
  for (const auto& child : block.children) {
    if (child->is(BlockKind::Room)) storey.overlays.emplace_back(room_of(*child));
    if (!child->is(BlockKind::Grid)) continue;
    if (storey.layout || storey.grid) {
      storey.overlays.emplace_back(GridSpec{child->span, child->rows});
    } else {
      storey.grid = {child->span, child->rows};
    }
  }
  storey.places = places_in(block);
  storey.markers = markers_in(block);
  return storey;
}

bool has_any(const Block& map, std::initializer_list<BlockKind> kinds) {
  return map.mentions(key::map::kLayout) ||
         std::ranges::any_of(kinds, [&map](BlockKind kind) { return map.child(kind) != nullptr; });
}

}  // namespace

SiteValues SitedSpec::values_at(const Site& site, const std::function<double(CellMeasure)>& measure,
                                Diagnostics& diagnostics) const {
  return varying != nullptr
             ? read_site_values(*varying, {site.host, site.id + salt, site.seed}, measure, diagnostics)
             : fixed;
}

MapSpec map_spec(const Asset& asset) {
  const Block& map = *asset.root();
  MapSpec spec{map.get(key::kName), map.span, map.get(key::kSeed) ^ 1U, with_defaults_of(map, {})};
  for (const Block* symbol : map.all(BlockKind::Symbol)) spec.symbols.push_back(symbol_of(*symbol));
  if (has_any(map, {BlockKind::Grid, BlockKind::Room, BlockKind::Place, BlockKind::Marker}))
    spec.storeys.push_back(storey_of(map, spec.defaults));
  for (const Block* storey : map.all(BlockKind::Storey))
    spec.storeys.push_back(storey_of(*storey, spec.defaults));
  return spec;
}

LightingSpec lighting_spec(const Asset& asset) {
  const Block& map = *asset.root();
  LightingSpec spec;
  if (const Block* block = map.child(BlockKind::Lighting)) {
    spec.block = block->span;
    spec.lighting = {.texels = block->get(key::lighting::kTexels),
                     .bounces = block->get(key::lighting::kBounces),
                     .ambient = block->get(key::lighting::kAmbient),
                     .exposure = block->get(key::lighting::kExposure)};
  }
  if (const Block* sun = map.child(BlockKind::Sun))
    spec.lighting.sun = {normalised(sun->get(key::light::kDirection)), sun->get(key::effect::kColor),
                         sun->get(key::light::kIntensity), sun->get(key::lighting::kWidth)};
  if (const Block* sky = map.child(BlockKind::Sky))
    spec.lighting.sky = {sky->get(key::effect::kColor), sky->get(key::light::kIntensity)};
  return spec;
}

bool is_legend(const Asset& asset) {
  return asset.kind() == AssetKind::Map && !asset.root()->damaged &&
         !has_any(*asset.root(), {BlockKind::Grid, BlockKind::Room, BlockKind::Storey, BlockKind::Generate});
}

}  // namespace tilewright
