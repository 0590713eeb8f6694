// The named scalar fields: Noise, Value and Height.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {

FieldSpec space_field() {
  return field(
      key::kSpace, "Global",
      "`Global` is the position as it stands; `P.local` is that within P's unit; a Space's name is that "
      "Space.");
}

FieldSpec key_field() { return field(key::kKey, "", "`Id` or `P.id`: a different result in each unit."); }

std::vector<FieldSpec> warp_fields() {
  return {field(key::kWarp, "", "A field that pushes the position about; 0.5 is no push."),
          field(key::kWarpAmount, {.fallback = "0.05",
                                   .doc = "How far, as a share of the space.",
                                   .bounds = magnitude_to(1),
                                   .needs = "warp"})};
}

const BlockSpec& space() {
  static const BlockSpec kSpace{
      .kind = BlockKind::Space,
      .doc =
          "A moved or bent copy of a space, for other blocks' `space`. Its steps come in the order of the "
          "fields below, after `warp`. Its fields are evaluated inside the space "
          "that it starts from.",
      .names = Namespace::Field,
      .fields = join(
          {space_field(),
           field(key::space::kPosition,
                 {.doc = "Its U and V, such as `F2(Angle, Radius * 2)`.", .takes_fields = true}),
           field(key::space::kPivot, "F2(0.5, 0.5)",
                 "What it is folded, mirrored and turned about. If it is given, it is scaled about that too, "
                 "and not about its corner."),
           field(key::space::kSymmetry, "1", "Repeats the sector above the pivot this often round it.",
                 between(1, 1024)),
           field(key::space::kMirror,
                 {.fallback = "false",
                  .doc = "`X` shows the right half on the left too, and `Y` the upper half below."}),
           field(key::space::kRotation, "0",
                 "Turns it clockwise, in degrees. Shapes keep their angles and their size in metres."),
           field(key::space::kScale, {.fallback = "1",
                                      .doc = "How often it repeats.",
                                      .bounds = positive(kMaxCount),
                                      .broadcasts = true,
                                      .takes_fields = true}),
           field(key::space::kOffset, {.fallback = "F2(0, 0)",
                                       .doc = "Moves what is drawn in it right and down.",
                                       .takes_fields = true}),
           field(key::kWrap,
                 {.doc = "Brings its positions into 0..1. Without it they run on.", .takes_list = true})},
          warp_fields())};
  return kSpace;
}

const BlockSpec& noise() {
  static const BlockSpec kNoise{
      .kind = BlockKind::Noise,
      .doc = "Seamless fractal noise in 0..1.",
      .names = Namespace::Field,
      .fields = {
          field(key::noise::kType, {.fallback = "Value",
                                    .doc = "`Value` and `Gradient` are clouds. `Cellular` is the distance, "
                                           "in cells, to the nearest of scattered points. `Scratches` are "
                                           "thin bright lines, of which the strongest octave shows.",
                                    .synonym = "kind"}),
          field(key::noise::kFractal, {.fallback = "FBm", .doc = "How octaves are shaped and summed."}),
          field(key::noise::kScale, {.fallback = "F2(4, 4)",
                                     .doc = "Cells across and down, rounded in each octave.",
                                     .bounds = positive(kMaxCount),
                                     .broadcasts = true}),
          only_with({.field = "type", .choices = "Scratches"},
                    field(key::noise::kWidth, "0.015", "Of a scratch, as a share of a cell.",
                          between(0.0001, 0.2))),
          field(key::noise::kOctaves, "1", "Layers of detail, each twice as fine.", clamp_to(1, 8)),
          only_with({.field = "octaves", .above = 1},
                    field(key::noise::kPersistence, "0.5",
                          "The weight of each octave against the one before.", clamp_to(0, 1))),
          only_with(
              {.field = "frames", .above = 1, .block = "Animation"},
              field(key::noise::kDrift, "",
                    "Whole tiles that it moves right and down over the animation, such as `I2(0, 1)`.")),
          field(key::kSeed, "0", "Tells this noise from others like it."), space_field(), key_field()}};
  return kNoise;
}

const BlockSpec& value() {
  static const BlockSpec kValue{
      .kind = BlockKind::Value,
      .doc = "A named expression.",
      .names = Namespace::Field,
      .fields = {field(key::value::kSource, kRequired, "Its value."), space_field()}};
  return kValue;
}

const BlockSpec& height() {
  static const std::vector<FieldSpec> kOperand{field(key::height::kSource, kRequired, "The other field."),
                                               field(key::height::kAmount, "1", "How much of the effect.")};
  static const BlockSpec kAdd{
      .kind = HeightOperation::Add, .doc = "x + source * amount.", .fields = kOperand};
  static const BlockSpec kSubtract{
      .kind = HeightOperation::Subtract, .doc = "x - source * amount.", .fields = kOperand};
  static const BlockSpec kMultiply{
      .kind = HeightOperation::Multiply, .doc = "x * Mix(1, source, amount).", .fields = kOperand};
  static const BlockSpec kMin{
      .kind = HeightOperation::Min, .doc = "Mix(x, Min(x, source), amount).", .fields = kOperand};
  static const BlockSpec kMax{
      .kind = HeightOperation::Max, .doc = "Mix(x, Max(x, source), amount).", .fields = kOperand};
  static const BlockSpec kClamp{
      .kind = HeightOperation::Clamp,
      .doc = "Keeps x between two bounds.",
      .fields = {field(key::height::kMin, "0", "One bound."), field(key::height::kMax, "1", "The other.")}};
  static const BlockSpec kRemap{.kind = HeightOperation::Remap,
                                .doc = "Maps one interval onto another, and clamps. Either may fall.",
                                .fields = {field(key::height::kFrom, "F2(0, 1)", "The interval of x."),
                                           field(key::height::kTo, "F2(0, 1)", "What it becomes.")}};
  static const BlockSpec kTerrace{
      .kind = HeightOperation::Terrace,
      .doc = "Rounds x to flat levels.",
      .fields = {field(key::height::kSteps, "4", "How many levels.", clamp_to(2, 64)),
                 field(key::height::kSmoothness, "0", "How much of the slope stays.", clamp_to(0, 1))}};
  static const BlockSpec kInvert{.kind = HeightOperation::Invert, .doc = "1 - x."};
  static const BlockSpec kBlur{
      .kind = HeightOperation::Blur,
      .doc = "Gaussian blur on the tile's pixel grid, outside any unit, across the edges by `wrap`.",
      .fields = {field(key::height::kRadius, "4",
                       "Three standard deviations, in pixels at the authored size.", at_least(0)),
                 field(key::height::kDirection, "",
                       "Blurs evenly along one line instead, `radius` each way. Degrees clockwise.")}};
  static const BlockSpec kSlopeBlur{
      .kind = HeightOperation::SlopeBlur,
      .doc = "Smears x along another field's slopes. With `Min` and a noise it chips edges.",
      .fields = {
          field(key::height::kSource,
                {.fallback = kRequired, .doc = "The field to follow.", .synonym = "by"}),
          field(key::slope_blur::kAmount, "4", "Pixels moved where the field changes by 1 across the image."),
          field(key::height::kSteps, "8", "Moves along the way.", between(1, 64)),
          field(key::slope_blur::kMode, {.fallback = "Mean", .doc = "How the readings combine."})}};
  static const BlockSpec kDistance{
      .kind = HeightOperation::Distance,
      .doc = "The exact distance from where x crosses a threshold.",
      .fields = {field(key::height::kRadius, "16", "Pixels at which it reaches 1.", positive()),
                 field(key::height::kThreshold, "0.5", "Inside is this or more."),
                 field(key::height::kSide,
                       {.fallback = "Outside", .doc = "`Signed` is 0.5 on the edge and higher outside."})}};
  static const BlockSpec kCurvature{
      .kind = HeightOperation::Curvature,
      .doc = "Above 0.5 on ridges, below in creases.",
      .fields = {field(key::height::kRadius, "2", "Pixels to the four taps.", at_least(0)),
                 field(key::height::kIntensity, "4", "Multiplies the difference.")}};
  static const BlockSpec kOcclusion{
      .kind = HeightOperation::Occlusion,
      .doc = "1 in the open, less in hollows.",
      .fields = {field(key::height::kRadius, "16", "Pixels that it looks.", at_least(0)),
                 field(key::height::kDepth, "8", "How many pixels tall 1 is.", at_least(0)),
                 field(key::height::kDirections, "8", "Directions that it looks in.", between(1, 64))}};
  static const BlockSpec kNormalize{.kind = HeightOperation::Normalize,
                                    .doc = "Stretches the frame's least and greatest x to 0 and 1."};
  static const BlockSpec kShape{
      .kind = HeightOperation::Shape,
      .doc = "Turns a bevel into a worn stone's profile.",
      .fields = {field(key::height::kContrast, "1", "Stretches x about 0.5.", clamp_to(0.1, 8)),
                 field(key::height::kBias, "0", "Raises or lowers the middle.", clamp_to(-1, 1)),
                 field(key::height::kPlateau, "0", "Flattens the top.", clamp_to(0, 4)),
                 field(key::height::kRim, "0", "Hollows the slope.", clamp_to(0, 4))}};
  static const BlockSpec kHeight{
      .kind = BlockKind::Height,
      .doc = "A named expression, then operations applied in order to the running value x. Only in a Tile.",
      .names = Namespace::Field,
      .fields = {field(key::height::kSource, kRequired, "The first x."), space_field()},
      .children = {{{&kAdd, &kSubtract, &kMultiply, &kMin, &kMax, &kClamp, &kRemap, &kTerrace, &kInvert,
                     &kShape, &kBlur, &kSlopeBlur, &kDistance, &kCurvature, &kOcclusion, &kNormalize}}}};
  return kHeight;
}

}  // namespace tilewright::schema
