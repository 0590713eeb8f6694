// The named scalar fields: Noise, Value and Height.
#include "compiler/schema/schema.hpp"

namespace tilewright::schema {

using enum FieldType;

FieldSpec space_field() {
  return {"space", Space, "Global",
          "`Global` is the position as it stands; `P.local` is that within P's unit; a Space's name is that "
          "Space."};
}

FieldSpec key_field() { return {"key", Key, "", "`Id` or `P.id`: a different result in each unit."}; }

std::vector<FieldSpec> warp_fields() {
  return {{"warp", Expression, "", "A field that pushes the position about; 0.5 is no push."},
          {.name = "warp_amount",
           .type = Number,
           .fallback = "0.05",
           .doc = "How far, as a share of the space.",
           .bounds = magnitude_to(1),
           .needs = "warp"}};
}

const BlockSpec& space() {
  static const BlockSpec kSpace{
      .kind = "Space",
      .doc =
          "A moved copy of a space, for other blocks' `space`. Its fields are evaluated inside the space "
          "that it starts from.",
      .names = Namespace::Field,
      .fields = join({space_field(),
                      {"offset", Float2, "F2(0, 0)", "Moves what is drawn in it right and down."},
                      {"rotation", Expression, "0",
                       "Turns it clockwise about the middle, in degrees. Shapes keep their angles and their "
                       "size in metres."},
                      {.name = "scale",
                       .type = Float2,
                       .fallback = "1",
                       .doc = "How often it repeats.",
                       .bounds = positive(kMaxCount),
                       .broadcasts = true}},
                     warp_fields())};
  return kSpace;
}

const BlockSpec& noise() {
  static const BlockSpec kNoise{
      .kind = "Noise",
      .doc = "Seamless fractal noise in 0..1.",
      .names = Namespace::Field,
      .fields = {
          {.name = "type",
           .type = Choice,
           .fallback = "Value",
           .doc = "What each lattice point holds.",
           .choices = "Value Gradient=Perlin",
           .synonym = "kind"},
          {.name = "fractal",
           .type = Choice,
           .fallback = "FBm",
           .doc = "How octaves are shaped and summed.",
           .choices = "FBm Ridged Billow Turbulence"},
          {.name = "scale",
           .type = Float2,
           .fallback = "F2(4, 4)",
           .doc = "Cells across and down, rounded in each octave.",
           .bounds = positive(kMaxCount),
           .broadcasts = true},
          {"octaves", Integer, "1", "Layers of detail, each twice as fine.", clamp_to(1, 8)},
          only_with({.field = "octaves", .above = 1},
                    {"persistence", Number, "0.5", "The weight of each octave against the one before.",
                     clamp_to(0, 1)}),
          only_with({.field = "frames", .above = 1, .block = "Animation"},
                    {"drift", Float2, "",
                     "Whole tiles that it moves right and down over the animation, such as `I2(0, 1)`."}),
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
  static const BlockSpec kMultiply{
      .kind = "Multiply", .doc = "x * Mix(1, source, amount).", .fields = kOperand};
  static const BlockSpec kMin{.kind = "Min", .doc = "Mix(x, Min(x, source), amount).", .fields = kOperand};
  static const BlockSpec kMax{.kind = "Max", .doc = "Mix(x, Max(x, source), amount).", .fields = kOperand};
  static const BlockSpec kClamp{
      .kind = "Clamp",
      .doc = "Keeps x between two bounds.",
      .fields = {{"min", Expression, "0", "One bound."}, {"max", Expression, "1", "The other."}}};
  static const BlockSpec kRemap{.kind = "Remap",
                                .doc = "Maps one interval onto another, and clamps. Either may fall.",
                                .fields = {{"from", Float2, "F2(0, 1)", "The interval of x."},
                                           {"to", Float2, "F2(0, 1)", "What it becomes."}}};
  static const BlockSpec kTerrace{
      .kind = "Terrace",
      .doc = "Rounds x to flat levels.",
      .fields = {{"steps", Integer, "4", "How many levels.", clamp_to(2, 64)},
                 {"smoothness", Number, "0", "How much of the slope stays.", clamp_to(0, 1)}}};
  static const BlockSpec kInvert{.kind = "Invert", .doc = "1 - x."};
  static const BlockSpec kBlur{
      .kind = "Blur",
      .doc = "Gaussian blur on the tile's pixel grid, outside any unit, across the edges by `wrap`.",
      .fields = {
          {"radius", Number, "4", "Three standard deviations, in pixels at the authored size.", at_least(0)},
          {"direction", Number, "",
           "Blurs evenly along one line instead, `radius` each way. Degrees clockwise."}}};
  static const BlockSpec kSlopeBlur{
      .kind = "SlopeBlur",
      .doc = "Smears x along another field's slopes. With `Min` and a noise it chips edges.",
      .fields = {{.name = "source",
                  .type = Expression,
                  .fallback = kRequired,
                  .doc = "The field to follow.",
                  .synonym = "by"},
                 {"amount", Number, "4", "Pixels moved where the field changes by 1 across the image."},
                 {"steps", Integer, "8", "Moves along the way.", between(1, 64)},
                 {.name = "mode",
                  .type = Choice,
                  .fallback = "Mean",
                  .doc = "How the readings combine.",
                  .choices = "Mean Min Max"}}};
  static const BlockSpec kDistance{
      .kind = "Distance",
      .doc = "The exact distance from where x crosses a threshold.",
      .fields = {{"radius", Number, "16", "Pixels at which it reaches 1.", positive()},
                 {"threshold", Number, "0.5", "Inside is this or more."},
                 {.name = "side",
                  .type = Choice,
                  .fallback = "Outside",
                  .doc = "`Signed` is 0.5 on the edge and higher outside.",
                  .choices = "Outside Inside Signed"}}};
  static const BlockSpec kCurvature{
      .kind = "Curvature",
      .doc = "Above 0.5 on ridges, below in creases.",
      .fields = {{"radius", Number, "2", "Pixels to the four taps.", at_least(0)},
                 {"intensity", Number, "4", "Multiplies the difference."}}};
  static const BlockSpec kOcclusion{
      .kind = "Occlusion",
      .doc = "1 in the open, less in hollows.",
      .fields = {{"radius", Number, "16", "Pixels that it looks.", at_least(0)},
                 {"depth", Number, "8", "How many pixels tall 1 is.", at_least(0)},
                 {"directions", Integer, "8", "Directions that it looks in.", between(1, 64)}}};
  static const BlockSpec kNormalize{.kind = "Normalize",
                                    .doc = "Stretches the frame's least and greatest x to 0 and 1."};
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
      .children = {{{&kAdd, &kSubtract, &kMultiply, &kMin, &kMax, &kClamp, &kRemap, &kTerrace, &kInvert,
                     &kShape, &kBlur, &kSlopeBlur, &kDistance, &kCurvature, &kOcclusion, &kNormalize}}}};
  return kHeight;
}

}  // namespace tilewright::schema
