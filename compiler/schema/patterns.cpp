// Pattern and its generators.
#include <algorithm>

#include "compiler/schema/schema.hpp"

namespace tilewright::schema {
namespace {

using enum FieldType;

BlockSpec generator(std::string_view kind, std::string_view doc, std::vector<FieldSpec> fields,
                    std::string_view joint = "") {
  static const std::vector<FieldSpec> kCommon{
      {"bevel", Expression, "0.08", "The share of a unit's half-width that slopes.", magnitude_to(1)},
      {"perturb", Expression, "", "A field, read in the unit's own space, that roughens its outline."},
      {.name = "perturb_amount",
       .type = Expression,
       .fallback = "0.05",
       .doc = "How far, as a share of a cell.",
       .bounds = magnitude_to(0.5),
       .needs = "perturb"},
      {"seed", Seed, "0", "Changes the units' ids and places. So does the pattern's name."},
      space_field(),
      key_field()};
  fields.push_back({.name = "joint",
                    .type = Expression,
                    .fallback = joint,
                    .doc = "Metres between units, the same in every direction.",
                    .bounds = clamp_to(0, kMaxReach),
                    .excludes = kind == "Bricks" ? "gap" : ""});
  return {.kind = kind, .doc = doc, .fields = join(join(std::move(fields), warp_fields()), kCommon)};
}

FieldSpec falloff(FieldType type) {
  return only_with({.field = "bevel"},
                   {"falloff", type, "1", "The power of the slope: below 1 is round, above 1 is hollow.",
                    clamp_to(0.1, 8)});
}

FieldSpec rounding() {
  return {"rounding", Number, "0", "Corner radius as a share of a cell's shorter side.", clamp_to(0, 0.5)};
}

std::vector<const BlockSpec*> bonds() {
  const FieldSpec variation{"variation", Number, "0.7", "How much the sizes differ.", clamp_to(0, 1)};
  static const BlockSpec kHexagons =
      generator("Hexagons", "Hexagons with a point at the top. They are regular with 7 columns to 8 rows.",
                {{"columns", Integer, "7", "Hexagons in a row.", kCount},
                 {"rows", Integer, "8", "Rows, rounded up to an even number.", kCount},
                 rounding(),
                 falloff(Number)},
                "0.01");
  static const BlockSpec kHerringbone =
      generator("Herringbone", "Boards at right angles. In each, `u` runs along its length.",
                {{"length", Integer, "4", "A board's length, in widths.", between(1, 64)},
                 {"repeats", Integer, "2", "How often the bond repeats each way.", between(1, 1024)},
                 {"diagonal", Flag, "false", "Lays it at 45 degrees."},
                 rounding(),
                 falloff(Number)},
                "0.004");
  static const BlockSpec kPlanks =
      generator("Planks", "Rows of boards of random lengths. In each, `u` runs along its length.",
                {{"columns", Integer, "2", "Boards across the image.", kCount},
                 {"rows", Integer, "8", "Boards down it.", kCount},
                 variation,
                 {"vertical", Flag, "false", "The boards run down the image."},
                 rounding(),
                 falloff(Number)},
                "0.004");
  static const BlockSpec kAshlar =
      generator("Ashlar", "Courses of mixed heights, of blocks of mixed sizes.",
                {{"columns", Integer, "4", "Blocks in a course.", kCount},
                 {"rows", Integer, "6", "Courses.", kCount},
                 variation,
                 {"split", Number, "0.3", "The share of blocks that are cut in two.", clamp_to(0, 1)},
                 rounding(),
                 falloff(Number)},
                "0.01");
  static const BlockSpec kScatter =
      generator("Scatter", "Stamps that overlap and wrap. A unit is the topmost stamp.",
                {{"shape", Alias, "", "An Sdf; a disc by default."},
                 {"count", Integer, "16", "Stamps, before `mask` drops any.", between(1, 65536)},
                 {.name = "size",
                  .type = Float2,
                  .fallback = "F2(0.1, 0.2)",
                  .doc = "Metres across, least and most.",
                  .bounds = {.low = 1e-4, .ordered = true},
                  .broadcasts = true},
                 {"rotation", Float2, "F2(0, 360)", "Degrees, least and most."},
                 {"mask", Expression, "1", "The chance that a stamp stays, read at its centre."},
                 falloff(Number)},
                "0");
  return {&kHexagons, &kHerringbone, &kPlanks, &kAshlar, &kScatter};
}

}  // namespace

const BlockSpec& pattern() {
  static const BlockSpec kBricks = generator(
      "Bricks", "Rows of rectangles.",
      {{"columns", Integer, "8", "Bricks in a row.", kCount},
       {"rows", Integer, "8", "Rows. A staggered bond tiles only with an even number.", kCount},
       {"stagger", Number, "0.5", "How far odd rows shift, in bricks."},
       {"gap", Expression, "0.08", "Mortar width as a share of one cell.", clamp_to(0, 0.95)},
       {"rounding", Expression, "0.04", "Corner radius as a share of one cell.", magnitude_to(0.49)},
       {"rotation", Expression, "0", "Turns each brick in its cell, in degrees."},
       {"size_variation", Float2, "F2(0, 0)",
        "Random change of width and height. No brick grows into a `joint`.", magnitude_to(0.45)},
       falloff(Expression)});
  static const BlockSpec kVoronoi =
      generator("Voronoi", "Irregular polygons, one round each scattered site.",
                {{"cells", Int2, "I2(6, 6)", "Sites across and down.", kCount},
                 {"jitter", Number, "0.8", "How far sites stray from a regular grid.", clamp_to(0, 1)},
                 rounding(),
                 falloff(Number)});
  static const BlockSpec kDiscs =
      generator("Discs", "One disc round each scattered site.",
                {{"cells", Int2, "I2(8, 8)", "Sites across and down.", kCount},
                 {"jitter", Expression, "1", "How far sites stray from a regular grid.", clamp_to(0, 1)},
                 {"radius", Expression, "0.5", "A disc's width as a share of one cell.", clamp_to(0.01, 2)},
                 falloff(Expression)});
  std::vector<const BlockSpec*> generators{&kBricks, &kVoronoi, &kDiscs};
  std::ranges::copy(bonds(), std::back_inserter(generators));
  static const BlockSpec kPattern{
      .kind = "Pattern",
      .doc = "Divides the plane into units, each with an id, a local space and a bevelled profile.",
      .names = Namespace::Field,
      .children = {{generators, Count::ExactlyOne, true}}};
  return kPattern;
}

}  // namespace tilewright::schema
