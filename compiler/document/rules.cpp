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
bool is_global(const Block& block) { return block[key::kSpace].term.target == nullptr; }

void check_noises(const Block& root, Diagnostics& diagnostics) {
  std::map<std::string, const Block*> seen;
  for (const Block* noise : root.all(BlockKind::Noise)) {
    if (const Field& scale = (*noise)[key::noise::kScale]; !is_whole_pair(scale)) {
      diagnostics.report(Code::ScaleRounded, scale.span,
                         fmt::format("a noise needs whole cells to tile, so its first octave has {} x {}",
                                     std::max(1.0, std::round(scale.numbers[0])),
                                     std::max(1.0, std::round(scale.numbers[1]))));
    }
    if (!is_whole_pair((*noise)[key::noise::kDrift]))
      diagnostics.report(Code::BadValue, noise->where(key::noise::kDrift),
                         "'drift' is in whole tiles, so that the loop closes");
    if (noise->damaged || !std::ranges::all_of(noise->fields, &Field::given)) continue;
    std::string signature;
    for (const schema::FieldSpec& spec : noise->spec->fields) {
      const Field& field = (*noise)[spec];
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

void check_generator_tiles(const Block& pattern, Diagnostics& diagnostics) {
  if (const Block* weave = pattern.child(GeneratorKind::Weave)) {
    const int period = weave->get(key::weave::kOver) + weave->get(key::weave::kUnder);
    for (const auto count : {key::generator::kColumns, key::generator::kRows}) {
      if (weave->mentions(count) && weave->get(count) % period != 0)
        diagnostics.report(Code::Clamped, weave->where(count),
                           fmt::format("this weave repeats every {} threads, so there are {}", period,
                                       (weave->get(count) / period + 1) * period));
    }
  }
  if (const Block* rings = pattern.child(GeneratorKind::Rings);
      rings != nullptr && is_global(*rings) && rings->get(key::rings::kRadius)[1] > 0.5)
    diagnostics.report(Code::CannotTile, rings->where(key::rings::kRadius),
                       "rings past a radius of 0.5 are cut off where the tile repeats");
  if (const Block* scatter = pattern.child(GeneratorKind::Scatter);
      scatter != nullptr && !is_whole(scatter->get(key::scatter::kStagger)) &&
      (*scatter)[key::generator::kCells].integer(1) % 2 == 1)
    diagnostics.report(Code::CannotTile, scatter->where(key::generator::kCells),
                       "with an odd number of staggered rows, two alike meet where the tile repeats");
}

void check_tiling(const Block& root, Diagnostics& diagnostics) {
  if (root.spec->field(key::kWrap.name) == nullptr || root.get(key::kWrap) != ir::Wrap::Repeat) return;
  for (const Block* pattern : root.all(BlockKind::Pattern)) {
    if (const Block* hexagons = pattern->child(GeneratorKind::Hexagons);
        hexagons != nullptr && hexagons->get(key::generator::kRows) % 2 == 1) {
      diagnostics.report(Code::Clamped, hexagons->where(key::generator::kRows),
                         "hexagons tile only in an even number of rows, so there is one more");
    }
    check_generator_tiles(*pattern, diagnostics);
    const Block* bricks = pattern->child(GeneratorKind::Bricks);
    if (bricks == nullptr || !is_global(*bricks)) continue;
    const int rows = bricks->get(key::generator::kRows);
    if (rows > 1 && rows % 2 == 1 && !is_whole(bricks->get(key::bricks::kStagger))) {
      diagnostics.report(
          Code::CannotTile, bricks->where(key::generator::kRows),
          fmt::format("with {} staggered rows the bond breaks where the tile repeats; use an even number",
                      rows));
    }
  }
  for (const Block* space : root.all(BlockKind::Space)) {
    const Term& rotation = (*space)[key::space::kRotation].term;
    const bool turns = rotation.kind == Term::Kind::Number && !is_whole(rotation.number / 90);
    const bool is_folded = space->mentions(key::space::kPosition) || space->mentions(key::space::kSymmetry) ||
                           space->mentions(key::space::kMirror) || space->mentions(key::kWrap);
    if (is_global(*space) && !is_folded && (turns || !is_whole_pair((*space)[key::space::kScale]))) {
      diagnostics.report(Code::CannotTile,
                         space->where(turns ? schema::AnyKey(key::space::kRotation) : key::space::kScale),
                         "a Global Space tiles only with a whole scale and quarter turns");
    }
  }
  std::vector<const Block*> mappings = layers_of(root);
  for (const BlockKind kind : {BlockKind::MaterialMap, BlockKind::Image, BlockKind::SdfField})
    std::ranges::copy(root.all(kind), std::back_inserter(mappings));
  for (const Block* mapping : mappings) {
    if (is_global(*mapping) && !is_whole_pair((*mapping)[key::kTiling])) {
      diagnostics.report(Code::CannotTile, mapping->where(key::kTiling),
                         "a Global tiling that is not whole leaves a seam where the tile repeats");
    }
  }
}

void check_colorize(const Block& tile, Diagnostics& diagnostics) {
  const Block* colorize = tile.child(BlockKind::Colorize);
  if (colorize == nullptr) return;
  if (colorize->get(key::colorize::kPalette) == RampPalette::BaseOnly &&
      !colorize->mentions(key::colorize::kBase)) {
    diagnostics.report(Code::Missing, colorize->where(key::colorize::kPalette),
                       "'palette = BaseOnly' needs 'base'");
  }
  const Block* output = tile.child(BlockKind::Output);
  const Field& source = (*colorize)[key::colorize::kSource];
  if (output != nullptr && source.given && (*output)[key::output::kHeight].given &&
      !source.term.same_as((*output)[key::output::kHeight].term)) {
    diagnostics.report(Code::Conflict, source.span,
                       "Colorize.source and Output.height must be the same expression");
  }
}

void check_tile(const Block& tile, Diagnostics& diagnostics) {
  constexpr std::array kGivesHeight{BlockKind::Output,  BlockKind::Noise,    BlockKind::Height,
                                    BlockKind::Pattern, BlockKind::Colorize, BlockKind::Surface,
                                    BlockKind::Layer};
  const auto has = [&tile](BlockKind kind) { return tile.child(kind) != nullptr; };
  if (!tile.damaged && tile.get(key::tile::kPlacement) != TilePlacement::Fixture &&
      std::ranges::none_of(kGivesHeight, has)) {
    diagnostics.report(Code::Missing, tile.span,
                       "a Tile needs a height: add an Output, Height, Noise or Pattern");
  }
  for (const Block* attachment : tile.all(BlockKind::Attachment)) {
    if (attachment->get(key::attachment::kDirection) == std::array<double, 3>{}) {
      diagnostics.report(Code::BadValue, attachment->where(key::attachment::kDirection),
                         "'direction' must not be zero");
    }
  }
  for (const Block* light : tile.all(BlockKind::Light)) {
    const Field& direction = (*light)[key::light::kDirection];
    if (direction.given && direction.formulas.empty() && light->get(key::light::kDirection) == Vector3{})
      diagnostics.report(Code::BadValue, direction.span, "'direction' must not be zero");
  }
  check_colorize(tile, diagnostics);
  if (const Block* geometry = tile.child(BlockKind::Geometry)) check_solid_rules(*geometry, diagnostics);
}

}  // namespace

void check_rules(const Block& root, Diagnostics& diagnostics) {
  check_noises(root, diagnostics);
  check_tiling(root, diagnostics);
  check_layer_rules(root, diagnostics);
  check_shape_rules(root, diagnostics);
  warn_of_idle_fields(root, diagnostics);
  if (root.is(BlockKind::Tile)) check_tile(root, diagnostics);
  if (root.is(BlockKind::Map)) check_map_rules(root, diagnostics);
  if (root.is(BlockKind::Export)) check_export_rules(root, diagnostics);
}

}  // namespace tilewright
