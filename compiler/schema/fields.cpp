// The named scalar fields: Noise, Value and Height.
#include "compiler/schema/schema.hpp"

namespace tilewright::schema {

using enum FieldType;

FieldSpec space_field() {
  return {"space", Space, "Global", "`Global` is the position as it stands; `P.local` is that within P's unit."};
}

FieldSpec key_field() { return {"key", Key, "", "`Id` or `P.id`: a different result in each unit."}; }

const BlockSpec& noise() {
  static const BlockSpec kNoise{
      .kind = "Noise",
      .doc = "Seamless fractal noise in 0..1.",
      .names = Namespace::Field,
      .fields = {{.name = "type", .type = Choice, .fallback = "Value", .doc = "What each lattice point holds.",
                  .choices = "Value Gradient=Perlin", .synonym = "kind"},
                 {.name = "fractal", .type = Choice, .fallback = "FBm", .doc = "How octaves are shaped and summed.",
                  .choices = "FBm Ridged Billow Turbulence"},
                 {"scale", Float2, "F2(4, 4)", "Cells across and down, rounded in each octave.", positive(kMaxCount)},
                 {"octaves", Integer, "1", "Layers of detail, each twice as fine.", clamp_to(1, 8)},
                 {"persistence", Number, "0.5", "The weight of each octave against the one before.", clamp_to(0, 1)},
                 {"seed", Seed, "0", "Tells this noise from others like it."},
                 space_field(),
                 key_field()}};
  return kNoise;
}

const BlockSpec& value() {
  static const BlockSpec kValue{.kind = "Value",
                                .doc = "A named expression.",
                                .names = Namespace::Field,
                                .fields = {{"source", Expression, kRequired, "Its value."}}};
  return kValue;
}

const BlockSpec& height() {
  static const std::vector<FieldSpec> kOperand{{"source", Expression, kRequired, "The other field."},
                                               {"amount", Expression, "1", "How much of the effect."}};
  static const BlockSpec kAdd{.kind = "Add", .doc = "x + source * amount.", .fields = kOperand};
  static const BlockSpec kSubtract{.kind = "Subtract", .doc = "x - source * amount.", .fields = kOperand};
  static const BlockSpec kMultiply{.kind = "Multiply", .doc = "x * Mix(1, source, amount).", .fields = kOperand};
  static const BlockSpec kMin{.kind = "Min", .doc = "Mix(x, Min(x, source), amount).", .fields = kOperand};
  static const BlockSpec kMax{.kind = "Max", .doc = "Mix(x, Max(x, source), amount).", .fields = kOperand};
  static const BlockSpec kClamp{.kind = "Clamp",
                                .doc = "Keeps x between two bounds.",
                                .fields = {{"min", Expression, "0", "One bound."}, {"max", Expression, "1", "The other."}}};
  static const BlockSpec kRemap{.kind = "Remap",
                                .doc = "Maps one interval onto another, and clamps. Either may fall.",
                                .fields = {{"from", Float2, "F2(0, 1)", "The interval of x."},
                                           {"to", Float2, "F2(0, 1)", "What it becomes."}}};
  static const BlockSpec kTerrace{.kind = "Terrace",
                                  .doc = "Rounds x to flat levels.",
                                  .fields = {{"steps", Integer, "4", "How many levels.", clamp_to(2, 64)},
                                             {"smoothness", Number, "0", "How much of the slope stays.", clamp_to(0, 1)}}};
  static const BlockSpec kInvert{.kind = "Invert", .doc = "1 - x."};
  static const BlockSpec kBlur{
      .kind = "Blur",
      .doc = "Gaussian blur on the tile's pixel grid, outside any unit, across the edges by `wrap`.",
      .fields = {{"radius", Number, "4", "Three standard deviations, in pixels at the authored size.", at_least(0)}}};
  static const BlockSpec kShape{
      .kind = "Shape",
      .doc = "Turns a bevel into a worn stone's profile.",
      .fields = {{"contrast", Expression, "1", "Stretches x about 0.5.", clamp_to(0.1, 8)},
                 {"bias", Expression, "0", "Raises or lowers the middle.", clamp_to(-1, 1)},
                 {"plateau", Expression, "0", "Flattens the top.", clamp_to(0, 4)},
                 {"rim", Expression, "0", "Hollows the slope.", clamp_to(0, 4)}}};
  static const BlockSpec kHeight{
      .kind = "Height",
      .doc = "A named expression, then operations applied in order to the running value x. Only in a Tile.",
      .names = Namespace::Field,
      .fields = {{"source", Expression, kRequired, "The first x."}},
      .children = {{{&kAdd, &kSubtract, &kMultiply, &kMin, &kMax, &kClamp, &kRemap, &kTerrace, &kInvert, &kShape, &kBlur}}}};
  return kHeight;
}

}  // namespace tilewright::schema
