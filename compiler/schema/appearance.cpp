// The blocks that give colour and finish.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {

const BlockSpec& color() {
  static const BlockSpec kColor{
      .kind = BlockKind::Color,
      .doc = "A named colour.",
      .names = Namespace::Colour,
      .fields = {field(key::color::kExact, {.doc = "This colour, whatever the palette.", .synonym = "base"}),
                 field(key::color::kNearest, "", "The palette's closest colour."),
                 field(key::color::kSource, "", "A colour expression."), space_field()},
      .one_of = "exact nearest source"};
  return kColor;
}

const BlockSpec& surface() {
  constexpr Bounds kUnit = clamp_to(0, 1);
  static const BlockSpec kSurface{
      .kind = BlockKind::Surface,
      .doc =
          "What a surface looks like. In a Tile or a Layer it may read the tile's fields, and "
          "`Input`.",
      .fields = {
          field(key::surface::kColor, "",
                "The base colour. Only a Layer or a coating may leave it out, and then keeps all that it "
                "does not give."),
          field(key::surface::kPalette,
                {.fallback = "BaseOnly",
                 .doc = "`Strict` moves every final pixel to its nearest palette colour."}),
          field(key::surface::kRoughness, "1", "0 is a mirror.", kUnit),
          field(key::surface::kMetallic,
                {.fallback = "0", .doc = "1 is bare metal.", .bounds = kUnit, .synonym = "metal"}),
          field(key::surface::kOpacity, "1",
                "Multiplies the colour's alpha in `build`. A Layer changes opacity only if it gives this.",
                kUnit),
          field(key::surface::kEmission, {.fallback = "0",
                                          .doc = "How much of the colour glows; or the colour of the glow.",
                                          .bounds = kUnit,
                                          .synonym = "emissive",
                                          .takes_colour = true}),
          field(key::surface::kEmissionStrength, {.fallback = "1",
                                                  .doc = "Multiplies the glow, and may pass 1.",
                                                  .bounds = {.low = 0, .limit = 1e4},
                                                  .needs = "emission"}),
          field(key::surface::kNormal, "", "Fine relief on top of the tile's height; 0.5 is level.", kUnit),
          field(
              key::surface::kNormalStrength,
              {.fallback = "0.35",
               .doc =
                   "At 1, `normal` spans a fifth of the tile's depth, which for a Material alone is 0.05 m.",
               .bounds = clamp_to(0, 8),
               .needs = "normal"})}};
  return kSurface;
}

const BlockSpec& colorize() {
  const auto offset = [](Key<FieldType::Float2> key, std::string_view fallback, std::string_view doc) {
    return field(key, {.fallback = fallback,
                       .doc = doc,
                       .bounds = clamp_to(-1, 1),
                       .needs = "base",
                       .excludes = "ramp ramp_range saturation_range"});
  };
  static const BlockSpec kColorize{
      .kind = BlockKind::Colorize,
      .doc = "Colours a Tile that has no Material, by its height, in a few flat steps.",
      .fields =
          {field(key::colorize::kSource, kRequired,
                 "The height; the same expression as `Output.height` if both are given."),
           field(key::colorize::kSteps, "4", "How many colours.", clamp_to(2, 256)),
           field(key::colorize::kRange,
                 {.fallback = "Auto",
                  .doc = "The heights that the ramp spans; `Auto` is the frame's least and greatest.",
                  .choices = "Auto"}),
           field(key::colorize::kDither, "false", "Ordered 4 x 4 dithering between steps."),
           field(
               key::colorize::kPalette,
               {.fallback = "Strict",
                .doc = "`Strict` takes each step's nearest palette colour; `BaseOnly` only that of `base`."}),
           field(key::colorize::kBase, {.doc = "Shades the ramp from this colour.",
                                        .excludes = "ramp ramp_range saturation_range"}),
           offset(key::colorize::kBrightness, "F2(-0.22, 0.22)",
                  "Added to the base's lightness at the two ends."),
           offset(key::colorize::kSaturation, "F2(-0.08, 0.08)", "Added to its saturation."),
           offset(key::colorize::kHue, "F2(0, 0)", "Added to its hue, in turns."),
           field(key::colorize::kRamp,
                 {.fallback = "Any",
                  .doc = "Picks the ramp from the palette, or from the named colours if there is none."}),
           field(key::colorize::kRampRange, "F2(0, 1)", "The luma to aim for at the two ends."),
           field(key::colorize::kSaturationRange, "F2(0, 1)", "The saturations to prefer.")},
      .overruled_by = "material MaterialMap Surface"};
  return kColorize;
}

const BlockSpec& layer() {
  static const BlockSpec kLayer{
      .kind = BlockKind::Layer,
      .doc =
          "Mixes a Material, a Tile, or a Surface and a height of its own, over all before it. It inherits "
          "neither `space` nor "
          "`tiling`.",
      .fields =
          {field(key::layer::kMaterial, "", "A Material, a `.vtex`, a Tile or a graph."),
           field(key::layer::kMask, "1",
                 "Where it shows, 0..1, in the tile's own space. It is required unless there is a `region`."),
           field(key::layer::kHeight, "",
                 "Its height, in place of its Tile's. By default a Material or a Surface leaves the height "
                 "alone."),
           field(key::layer::kRegion, {.doc = "The top left and the bottom right of a rectangle that is its "
                                              "space and its mask. Normals and occlusion stop at its edge.",
                                       .bounds = between(0, 1),
                                       .excludes = "space",
                                       .is_rectangle = true}),
           field(key::layer::kBlend,
                 {.fallback = "Mask",
                  .doc = "With `Height` the mask is a level that fills the relief from the bottom."}),
           only_with({.field = "blend", .choices = "Height"},
                     field(key::layer::kSoftness, "0.15", "The heights over which that level fades out.",
                           clamp_to(0.001, 1))),
           space_field(), tiling_field()},
      .children = {{{&set(), &surface()}, Count::AtMostOne}}};
  return kLayer;
}

const BlockSpec& material_map() {
  static const BlockSpec kMap{
      .kind = BlockKind::MaterialMap,
      .doc = "The Material at the bottom of a Tile, and layers over it.",
      .fields = {field(key::material_map::kBase, kRequired, "A Material or a `.vtex`."), space_field(),
                 tiling_field()},
      .children = {{{&layer()}}, {{&set()}, Count::AtMostOne}}};
  return kMap;
}

}  // namespace tilewright::schema
