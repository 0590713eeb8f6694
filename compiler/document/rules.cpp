#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/document/check.hpp"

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
                                     std::max(1.0, std::round(scale.numbers[0])), std::max(1.0, std::round(scale.numbers[1]))));
    }
    if (noise->damaged || !std::ranges::all_of(noise->fields, &Field::given)) continue;
    std::string signature;
    for (const schema::FieldSpec& spec : noise->spec->fields) {
      const Field& field = (*noise)[spec.name];
      signature += fmt::format("{} {} {} {} {};", fmt::join(field.numbers, " "), field.seed, field.text,
                               static_cast<int>(field.term.kind), fmt::ptr(field.term.target));
    }
    if (const auto [entry, added] = seen.try_emplace(signature, noise); !added) {
      diagnostics.report(Code::EqualFields, noise->span,
                         fmt::format("'{}' equals '{}' at every pixel; give one of them another seed", noise->name, entry->second->name));
    }
  }
}

void check_tiling(const Block& root, Diagnostics& diagnostics) {
  if (root.spec->field("wrap") == nullptr || root["wrap"].text != "Repeat") return;
  for (const Block* pattern : root.all("Pattern")) {
    const Block* bricks = pattern->child("Bricks");
    if (bricks == nullptr || !is_global(*bricks)) continue;
    const int rows = (*bricks)["rows"].integer();
    if (rows > 1 && rows % 2 == 1 && !is_whole((*bricks)["stagger"].number())) {
      diagnostics.report(Code::CannotTile, bricks->where("rows"),
                         fmt::format("with {} staggered rows the bond breaks where the tile repeats; use an even number", rows));
    }
  }
  const Block* map = root.child("MaterialMap");
  if (map == nullptr) return;
  std::vector<const Block*> mappings = map->all("Layer");
  mappings.push_back(map);
  for (const Block* mapping : mappings) {
    if (is_global(*mapping) && !is_whole_pair((*mapping)["tiling"])) {
      diagnostics.report(Code::CannotTile, mapping->where("tiling"), "a Global tiling that is not whole leaves a seam where the tile repeats");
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
  if (output != nullptr && source.given && (*output)["height"].given && !source.term.same_as((*output)["height"].term)) {
    diagnostics.report(Code::Conflict, source.span, "Colorize.source and Output.height must be the same expression");
  }
}

void check_tile(const Block& tile, Diagnostics& diagnostics) {
  if (const Block* map = tile.child("MaterialMap"); map != nullptr && tile.mentions("material")) {
    diagnostics.report(Code::Conflict, map->span, "a Tile has either 'material' or a MaterialMap");
  }
  const auto has = [&tile](std::string_view kind) { return tile.child(kind) != nullptr; };
  if (!tile.damaged && std::ranges::none_of(schema::words("Output Noise Height Pattern Colorize"), has)) {
    diagnostics.report(Code::Missing, tile.span, "a Tile needs a height: add an Output, Height, Noise or Pattern");
  }
  for (const Block* attachment : tile.all("Attachment")) {
    if ((*attachment)["direction"].numbers == std::array<double, 3>{}) {
      diagnostics.report(Code::BadValue, attachment->where("direction"), "'direction' must not be zero");
    }
  }
  check_colorize(tile, diagnostics);
}

}  // namespace

void check_rules(const Block& root, Diagnostics& diagnostics) {
  check_noises(root, diagnostics);
  check_tiling(root, diagnostics);
  if (root.is("Tile")) check_tile(root, diagnostics);
}

}  // namespace tilewright
