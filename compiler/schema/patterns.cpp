// Pattern and its generators.
#include "compiler/schema/schema.hpp"

namespace tilewright::schema {
namespace {

using enum FieldType;

BlockSpec generator(std::string_view kind, std::string_view doc, std::vector<FieldSpec> fields) {
  static const std::vector<FieldSpec> kCommon{
      {"bevel", Expression, "0.08", "The share of a unit's half-width that slopes.", magnitude_to(1)},
      {"warp", Expression, "", "A field that pushes the whole pattern about; 0.5 is no push."},
      {.name = "warp_amount", .type = Number, .fallback = "0.05", .doc = "How far, as a share of the image.",
       .bounds = magnitude_to(1), .needs = "warp"},
      {"perturb", Expression, "", "A field, read in the unit's own space, that roughens its outline."},
      {.name = "perturb_amount", .type = Expression, .fallback = "0.05", .doc = "How far, as a share of a cell.",
       .bounds = magnitude_to(0.5), .needs = "perturb"},
      {"seed", Seed, "0", "Changes the units' ids and places. So does the pattern's name."},
      space_field(),
      key_field()};
  return {.kind = kind, .doc = doc, .fields = join(std::move(fields), kCommon)};
}

FieldSpec falloff(FieldType type) {
  return {"falloff", type, "1", "The power of the slope: below 1 is round, above 1 is hollow.", clamp_to(0.1, 8)};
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
       {"size_variation", Float2, "F2(0, 0)", "Random change of width and height.", magnitude_to(0.45)},
       falloff(Expression)});
  static const BlockSpec kVoronoi =
      generator("Voronoi", "Irregular polygons, one round each scattered site.",
                {{"cells", Int2, "I2(6, 6)", "Sites across and down.", kCount},
                 {"jitter", Number, "0.8", "How far sites stray from a regular grid.", clamp_to(0, 1)},
                 falloff(Number)});
  static const BlockSpec kDiscs =
      generator("Discs", "One disc round each scattered site.",
                {{"cells", Int2, "I2(8, 8)", "Sites across and down.", kCount},
                 {"jitter", Expression, "1", "How far sites stray from a regular grid.", clamp_to(0, 1)},
                 {"radius", Expression, "0.5", "A disc's width as a share of one cell.", clamp_to(0.01, 2)},
                 falloff(Expression)});
  static const BlockSpec kPattern{
      .kind = "Pattern",
      .doc = "Divides the plane into units, each with an id, a local space and a bevelled profile.",
      .names = Namespace::Field,
      .children = {{{&kBricks, &kVoronoi, &kDiscs}, Count::ExactlyOne, true}}};
  return kPattern;
}

}  // namespace tilewright::schema
