// Pattern and its generators.
#include <algorithm>

#include "compiler/schema/keys.hpp"

namespace tilewright::schema {
namespace {

BlockSpec generator(GeneratorKind kind, std::string_view doc, std::vector<FieldSpec> fields,
                    std::string_view joint = "", std::vector<ChildSpec> children = {}) {
  static const std::vector<FieldSpec> kCommon{
      field(key::generator::kBevel, "0.08", "The share of a unit's half-width that slopes.", magnitude_to(1)),
      field(key::generator::kPerturb, "",
            "A field, read in the unit's own space, that roughens its outline."),
      field(key::generator::kPerturbAmount, {.fallback = "0.05",
                                             .doc = "How far, as a share of a cell.",
                                             .bounds = magnitude_to(0.5),
                                             .needs = "perturb"}),
      field(key::kSeed, "0", "Changes the units' ids and places. So does the pattern's name."),
      space_field(),
      key_field()};
  fields.push_back(field(key::generator::kJoint, {.fallback = joint,
                                                  .doc = "Metres between units, the same in every direction.",
                                                  .bounds = clamp_to(0, kMaxReach),
                                                  .excludes = kind == GeneratorKind::Bricks ? "gap" : ""}));
  return {.kind = kind,
          .doc = doc,
          .fields = join(join(std::move(fields), warp_fields()), kCommon),
          .children = std::move(children)};
}

FieldSpec falloff(AnyKey key) {
  return only_with(
      {.field = "bevel"},
      field(key, "1", "The power of the slope: below 1 is round, above 1 is hollow.", clamp_to(0.1, 8)));
}

FieldSpec rounding() {
  return field(key::generator::kRounding, "0", "Corner radius as a share of a cell's shorter side.",
               clamp_to(0, 0.5));
}

std::vector<const BlockSpec*> bonds() {
  const FieldSpec variation =
      field(key::generator::kVariation, "0.7", "How much the sizes differ.", clamp_to(0, 1));
  static const BlockSpec kHexagons = generator(
      GeneratorKind::Hexagons, "Hexagons with a point at the top. They are regular with 7 columns to 8 rows.",
      {field(key::generator::kColumns, "7", "Hexagons in a row.", kCount),
       field(key::generator::kRows, "8", "Rows, rounded up to an even number.", kCount), rounding(),
       falloff(key::generator::kFalloff)},
      "0.01");
  static const BlockSpec kHerringbone = generator(
      GeneratorKind::Herringbone, "Boards at right angles. In each, `u` runs along its length.",
      {field(key::herringbone::kLength, "4", "A board's length, in widths.", between(1, 64)),
       field(key::herringbone::kRepeats, "2", "How often the bond repeats each way.", between(1, 1024)),
       field(key::herringbone::kDiagonal, "false", "Lays it at 45 degrees."), rounding(),
       falloff(key::generator::kFalloff)},
      "0.004");
  static const BlockSpec kPlanks = generator(
      GeneratorKind::Planks, "Rows of boards of random lengths. In each, `u` runs along its length.",
      {field(key::generator::kColumns, "2", "Boards across the image.", kCount),
       field(key::generator::kRows, "8", "Boards down it.", kCount), variation,
       field(key::planks::kVertical, "false", "The boards run down the image."), rounding(),
       falloff(key::generator::kFalloff)},
      "0.004");
  static const BlockSpec kAshlar = generator(
      GeneratorKind::Ashlar, "Courses of mixed heights, of blocks of mixed sizes.",
      {field(key::generator::kColumns, "4", "Blocks in a course.", kCount),
       field(key::generator::kRows, "6", "Courses.", kCount), variation,
       field(key::ashlar::kSplit, "0.3", "The share of blocks that are cut in two.", clamp_to(0, 1)),
       rounding(), falloff(key::generator::kFalloff)},
      "0.01");
  return {&kHexagons, &kHerringbone, &kPlanks, &kAshlar};
}

std::vector<const BlockSpec*> ornaments() {
  static const BlockSpec kRings = generator(
      GeneratorKind::Rings,
      "Rings of units round the middle. In each unit, up is outwards, and nothing is bent.",
      {field(key::generator::kRows, "4", "Rings.", between(1, 4096)),
       field(key::rings::kLength, {.fallback = "0.15",
                                   .doc = "About how many metres each unit has along its ring.",
                                   .bounds = at_least(1e-4),
                                   .excludes = "columns"}),
       field(key::generator::kColumns, "", "The units of every ring, in place of a length.", kCount),
       field(key::rings::kRadius, {.fallback = "F2(0, 0.5)",
                                   .doc = "Where the rings start and end, as a share of the space's shorter "
                                          "side. Past 0.5 they do not tile.",
                                   .bounds = {.low = 0, .ordered = true, .limit = 1000}}),
       field(key::rings::kStagger, "0.5", "How far odd rings are turned, in units."), rounding(),
       falloff(key::generator::kFalloff)},
      "0.01");
  static const BlockSpec kWeave = generator(
      GeneratorKind::Weave,
      "Threads that pass over and under each other. A unit is a thread: `u` runs along it, once for each "
      "crossing, `column` is its number, and `row` is 0 if it runs down and 1 if across.",
      {field(key::generator::kColumns, "16", "Threads that run down.", kCount),
       field(key::generator::kRows, "16",
             "Threads that run across. Both are rounded up to whole repeats of the weave.", kCount),
       field(key::weave::kOver, "1", "How many a thread that runs down passes over,", between(1, 64)),
       field(key::weave::kUnder, "1", "and then under.", between(1, 64)),
       field(key::weave::kShift, "1", "How much later the next thread does so.", between(0, 128)),
       field(key::weave::kDip, "0.6", "The share of its height that a thread loses where it passes under.",
             between(0.01, 1)),
       falloff(key::generator::kFalloff)},
      "0.002");
  static const BlockSpec kScatter = generator(
      GeneratorKind::Scatter, "Stamps that overlap and wrap. A unit is the stamp that shows.",
      {field(key::scatter::kShape, {.doc = "An Sdf file, or an Sdf of this root; a disc by default. Without "
                                           "`pick`, one of several is chosen at random.",
                                    .referent = Referent::Sdf,
                                    .takes_list = true}),
       pick_field(""),
       field(key::scatter::kCount, {.fallback = "16",
                                    .doc = "Stamps, before `mask` drops any.",
                                    .bounds = between(1, 65536),
                                    .excludes = "cells"}),
       field(key::generator::kCells, "", "A grid with a stamp in each cell, in place of a count.", kCount),
       field(key::scatter::kStagger, {.fallback = "0",
                                      .doc = "How far its odd rows shift, in cells.",
                                      .bounds = between(0, 1),
                                      .needs = "cells"}),
       field(key::scatter::kJitter, "1", "How far stamps stray from the middles of their cells.",
             clamp_to(0, 1)),
       field(key::scatter::kHeight, "1",
             "Multiplies a stamp's profile. It is read in that stamp's own space."),
       field(key::scatter::kCombine,
             {.fallback = "Top",
              .doc =
                  "Where stamps overlap: one hides the others, the highest shows, or their heights add up."}),
       field(key::scatter::kSize, {.fallback = "F2(0.1, 0.2)",
                                   .doc = "Metres across, least and most.",
                                   .bounds = {.low = 1e-4, .ordered = true},
                                   .broadcasts = true}),
       field(key::scatter::kRotation, "F2(0, 360)", "Degrees, least and most."),
       field(key::scatter::kMask, "1", "The chance that a stamp stays, read at its centre."),
       falloff(key::generator::kFalloff)},
      "0", {{{&set()}, Count::AtMostOne}});
  return {&kRings, &kWeave, &kScatter};
}

}  // namespace

const BlockSpec& pattern() {
  static const BlockSpec kBricks = generator(
      GeneratorKind::Bricks, "Rows of rectangles.",
      {field(key::generator::kColumns, "8", "Bricks in a row.", kCount),
       field(key::generator::kRows, "8", "Rows. A staggered bond tiles only with an even number.", kCount),
       field(key::bricks::kStagger, "0.5", "How far odd rows shift, in bricks."),
       field(key::bricks::kGap, "0.08", "Mortar width as a share of one cell.", clamp_to(0, 0.95)),
       field(key::bricks::kRounding, "0.04", "Corner radius as a share of one cell.", magnitude_to(0.49)),
       field(key::bricks::kRotation, "0", "Turns each brick in its cell, in degrees."),
       field(key::bricks::kSizeVariation, "F2(0, 0)",
             "Random change of width and height. No brick grows into a `joint`.", magnitude_to(0.45)),
       falloff(key::bricks::kFalloff)});
  static const BlockSpec kVoronoi = generator(
      GeneratorKind::Voronoi, "Irregular polygons, one round each scattered site.",
      {field(key::generator::kCells, "I2(6, 6)", "Sites across and down.", kCount),
       field(key::voronoi::kJitter, "0.8", "How far sites stray from a regular grid.", clamp_to(0, 1)),
       rounding(), falloff(key::generator::kFalloff)});
  static const BlockSpec kDiscs = generator(
      GeneratorKind::Discs, "One disc round each scattered site.",
      {field(key::generator::kCells, "I2(8, 8)", "Sites across and down.", kCount),
       field(key::discs::kJitter, "1", "How far sites stray from a regular grid.", clamp_to(0, 1)),
       field(key::discs::kRadius, "0.5", "A disc's width as a share of one cell.", clamp_to(0.01, 2)),
       falloff(key::discs::kFalloff)});
  std::vector<const BlockSpec*> generators{&kBricks, &kVoronoi, &kDiscs};
  std::ranges::copy(bonds(), std::back_inserter(generators));
  std::ranges::copy(ornaments(), std::back_inserter(generators));
  static const BlockSpec kPattern{
      .kind = BlockKind::Pattern,
      .doc = "Divides the plane into units, each with an id, a local space and a bevelled profile.",
      .names = Namespace::Field,
      .fields = {field(key::kSeedName, "",
                       "Counts in its seed in place of its name. An editor's rename writes it, so that the "
                       "picture stays.")},
      .children = {{generators, Count::ExactlyOne, true}}};
  return kPattern;
}

}  // namespace tilewright::schema
