#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "compiler/document/check.hpp"
#include "compiler/document/idle_fields.hpp"

namespace tilewright {
namespace {

bool is_whole(double x) { return x == std::floor(x); }
bool is_whole_pair(const Field& field) { return is_whole(field.numbers[0]) && is_whole(field.numbers[1]); }
bool is_global(const Block& block) { return block["space"].term.target == nullptr; }

void check_noises(const Block& root, Diagnostics& diagnostics) {
  std::map<std::string, const Block*> seen;
  for (const Block* noise : root.all("Noise")) {
    if (const Field& scale = (*noise)["scale"]; !is_whole_pair(scale)) {
      diagnostics.report(Code::ScaleRounded, scale.span,
                         fmt::format("a noise needs whole cells to tile, so its first octave has {} x {}",
                                     std::max(1.0, std::round(scale.numbers[0])),
                                     std::max(1.0, std::round(scale.numbers[1]))));
    }
    if (!is_whole_pair((*noise)["drift"]))
      diagnostics.report(Code::BadValue, noise->where("drift"),
                         "'drift' is in whole tiles, so that the loop closes");
    if (noise->damaged || !std::ranges::all_of(noise->fields, &Field::given)) continue;
    std::string signature;
    for (const schema::FieldSpec& spec : noise->spec->fields) {
      const Field& field = (*noise)[spec.name];
      signature += fmt::format("{} {} {} {} {};", fmt::join(field.numbers, " "), field.seed, field.text,
                               static_cast<int>(field.term.kind), fmt::ptr(field.term.target));
    }
    if (const auto [entry, added] = seen.try_emplace(signature, noise); !added) {
      diagnostics.report(Code::EqualFields, noise->span,
                         fmt::format("'{}' equals '{}' at every pixel; give one of them another seed",
                                     noise->name, entry->second->name));
    }
  }
}

void check_tiling(const Block& root, Diagnostics& diagnostics) {
  if (root.spec->field("wrap") == nullptr || root["wrap"].text != "Repeat") return;
  for (const Block* pattern : root.all("Pattern")) {
    if (const Block* hexagons = pattern->child("Hexagons");
        hexagons != nullptr && (*hexagons)["rows"].integer() % 2 == 1) {
      diagnostics.report(Code::Clamped, hexagons->where("rows"),
                         "hexagons tile only in an even number of rows, so there is one more");
    }
    const Block* bricks = pattern->child("Bricks");
    if (bricks == nullptr || !is_global(*bricks)) continue;
    const int rows = (*bricks)["rows"].integer();
    if (rows > 1 && rows % 2 == 1 && !is_whole((*bricks)["stagger"].number())) {
      diagnostics.report(
          Code::CannotTile, bricks->where("rows"),
          fmt::format("with {} staggered rows the bond breaks where the tile repeats; use an even number",
                      rows));
    }
  }
  for (const Block* space : root.all("Space")) {
    const Term& rotation = (*space)["rotation"].term;
    const bool turns = rotation.kind == Term::Kind::Number && !is_whole(rotation.number / 90);
    if (is_global(*space) && (turns || !is_whole_pair((*space)["scale"]))) {
      diagnostics.report(Code::CannotTile, space->where(turns ? "rotation" : "scale"),
                         "a Global Space tiles only with a whole scale and quarter turns");
    }
  }
  std::vector<const Block*> mappings = layers_of(root);
  for (const std::string_view kind : {"MaterialMap", "Image", "Sdf"})
    std::ranges::copy(root.all(kind), std::back_inserter(mappings));
  for (const Block* mapping : mappings) {
    if (is_global(*mapping) && !is_whole_pair((*mapping)["tiling"])) {
      diagnostics.report(Code::CannotTile, mapping->where("tiling"),
                         "a Global tiling that is not whole leaves a seam where the tile repeats");
    }
  }
}

void check_colorize(const Block& tile, Diagnostics& diagnostics) {
  const Block* colorize = tile.child("Colorize");
  if (colorize == nullptr) return;
  if ((*colorize)["palette"].text == "BaseOnly" && !colorize->mentions("base")) {
    diagnostics.report(Code::Missing, colorize->where("palette"), "'palette = BaseOnly' needs 'base'");
  }
  const Block* output = tile.child("Output");
  const Field& source = (*colorize)["source"];
  if (output != nullptr && source.given && (*output)["height"].given &&
      !source.term.same_as((*output)["height"].term)) {
    diagnostics.report(Code::Conflict, source.span,
                       "Colorize.source and Output.height must be the same expression");
  }
}

void check_materials(const Block& tile, Diagnostics& diagnostics) {
  bool has_base = tile.mentions("material");
  for (const std::string_view kind : {"MaterialMap", "Surface"}) {
    const Block* base = tile.child(kind);
    if (base != nullptr && std::exchange(has_base, true))
      diagnostics.report(Code::Conflict, base->span,
                         "a Tile has one of 'material', a MaterialMap and a Surface");
  }
  for (const Block* layer : layers_of(tile)) {
    if (!has_base && !tile.damaged)
      diagnostics.report(Code::Missing, layer->span,
                         "a Layer needs something under it: 'material', a MaterialMap or a Surface");
    const Block* surface = layer->child("Surface");
    if (surface == nullptr && !layer->mentions("material") && !layer->damaged)
      diagnostics.report(Code::Missing, layer->span, "Layer needs 'material' or a Surface");
    if (surface != nullptr && (layer->mentions("material") || layer->mentions("tiling"))) {
      diagnostics.report(Code::Conflict, surface->span,
                         "a Layer with a Surface of its own has no 'material' or 'tiling'");
    }
  }
}

void check_tile(const Block& tile, Diagnostics& diagnostics) {
  check_materials(tile, diagnostics);
  const auto has = [&tile](std::string_view kind) { return tile.child(kind) != nullptr; };
  if (!tile.damaged && tile["placement"].text != "Fixture" &&
      std::ranges::none_of(schema::words("Output Noise Height Pattern Colorize Surface"), has)) {
    diagnostics.report(Code::Missing, tile.span,
                       "a Tile needs a height: add an Output, Height, Noise or Pattern");
  }
  for (const Block* attachment : tile.all("Attachment")) {
    if ((*attachment)["direction"].numbers == std::array<double, 3>{}) {
      diagnostics.report(Code::BadValue, attachment->where("direction"), "'direction' must not be zero");
    }
  }
  check_colorize(tile, diagnostics);
}

void check_map(const Block& map, Diagnostics& diagnostics) {
  const bool has_grid = map.child("Grid") != nullptr;
  if (has_grid && map.mentions("layout"))
    diagnostics.report(Code::Conflict, map.where("layout"), "a Map has a Grid or a 'layout', not both");
  if (!has_grid && !map.mentions("layout") && !map.damaged)
    diagnostics.report(Code::Missing, map.span, "Map needs a Grid or a 'layout'");
}

}  // namespace

void check_rules(const Block& root, Diagnostics& diagnostics) {
  check_noises(root, diagnostics);
  check_tiling(root, diagnostics);
  warn_of_idle_fields(root, diagnostics);
  if (root.is("Tile")) check_tile(root, diagnostics);
  if (root.is("Map")) check_map(root, diagnostics);
}

}  // namespace tilewright
