// The blocks that give colour and finish.
#include "compiler/schema/schema.hpp"

namespace tilewright::schema {

using enum FieldType;

const BlockSpec& color() {
  static const BlockSpec kColor{.kind = "Color",
                                .doc = "A named colour.",
                                .names = Namespace::Colour,
                                .fields = {{.name = "exact",
                                            .type = Colour,
                                            .doc = "This colour, whatever the palette.",
                                            .synonym = "base"},
                                           {"nearest", Colour, "", "The palette's closest colour."},
                                           {"source", ColourExpression, "", "A colour expression."}},
                                .one_of = "exact nearest source"};
  return kColor;
}

const BlockSpec& surface() {
  constexpr Bounds kUnit = clamp_to(0, 1);
  static const BlockSpec kSurface{
      .kind = "Surface",
      .doc =
          "What a surface looks like. In a Tile or a Layer it may read the tile's fields, and "
          "`Input.height`.",
      .fields = {
          {"color", ColourExpression, kRequired, "The base colour."},
          {.name = "palette",
           .type = Choice,
           .fallback = "BaseOnly",
           .doc = "`Strict` moves every final pixel to its nearest palette colour.",
           .choices = "BaseOnly Strict"},
          {"roughness", Expression, "1", "0 is a mirror.", kUnit},
          {.name = "metallic",
           .type = Expression,
           .fallback = "0",
           .doc = "1 is bare metal.",
           .bounds = kUnit,
           .synonym = "metal"},
          {"opacity", Expression, "1",
           "Multiplies the colour's alpha in `build`. A Layer changes opacity only if it gives this.", kUnit},
          {.name = "emission",
           .type = Expression,
           .fallback = "0",
           .doc = "How much of the colour glows.",
           .bounds = kUnit,
           .synonym = "emissive"},
          {"normal", Expression, "", "Fine relief on top of the tile's height; 0.5 is level.", kUnit},
          {.name = "normal_strength",
           .type = Number,
           .fallback = "0.35",
           .doc = "At 1, `normal` spans a fifth of the tile's depth.",
           .bounds = clamp_to(0, 8),
           .needs = "normal"}}};
  return kSurface;
}

const BlockSpec& colorize() {
  const auto offset = [](std::string_view name, std::string_view fallback, std::string_view doc) {
    return FieldSpec{.name = name,
                     .type = Float2,
                     .fallback = fallback,
                     .doc = doc,
                     .bounds = clamp_to(-1, 1),
                     .needs = "base",
                     .excludes = "ramp ramp_range saturation_range"};
  };
  static const BlockSpec kColorize{
      .kind = "Colorize",
      .doc = "Colours a Tile that has no Material, by its height, in a few flat steps.",
      .fields = {{"source", Expression, kRequired,
                  "The height; the same expression as `Output.height` if both are given."},
                 {"steps", Integer, "4", "How many colours.", clamp_to(2, 256)},
                 {.name = "range",
                  .type = Float2,
                  .fallback = "Auto",
                  .doc = "The heights that the ramp spans; `Auto` is the frame's least and greatest.",
                  .choices = "Auto"},
                 {"dither", Flag, "false", "Ordered 4 x 4 dithering between steps."},
                 {.name = "palette",
                  .type = Choice,
                  .fallback = "Strict",
                  .doc = "`Strict` takes each step's nearest palette colour; `BaseOnly` only that of `base`.",
                  .choices = "Strict BaseOnly"},
                 {.name = "base",
                  .type = Colour,
                  .doc = "Shades the ramp from this colour.",
                  .excludes = "ramp ramp_range saturation_range"},
                 offset("brightness", "F2(-0.22, 0.22)", "Added to the base's lightness at the two ends."),
                 offset("saturation", "F2(-0.08, 0.08)", "Added to its saturation."),
                 offset("hue", "F2(0, 0)", "Added to its hue, in turns."),
                 {.name = "ramp",
                  .type = Choice,
                  .fallback = "Any",
                  .doc = "Picks the ramp from the palette, or from the named colours if there is none.",
                  .choices = "Any Neutral Warm Cool Earth Red Orange Yellow Green Cyan Blue Purple Magenta"},
                 {"ramp_range", Float2, "F2(0, 1)", "The luma to aim for at the two ends."},
                 {"saturation_range", Float2, "F2(0, 1)", "The saturations to prefer."}},
      .overruled_by = "material MaterialMap Surface"};
  return kColorize;
}

const BlockSpec& layer() {
  static const BlockSpec kLayer{
      .kind = "Layer",
      .doc =
          "Mixes a Material, or a Surface of its own, over all before it. It inherits neither `space` nor "
          "`tiling`.",
      .fields = {{"material", Alias, "", "A Material or a `.vtex`."},
                 {"mask", Expression, kRequired, "Where it shows, 0..1, in the tile's own space."},
                 {.name = "blend",
                  .type = Choice,
                  .fallback = "Mask",
                  .doc = "With `Height` the mask is a level that fills the relief from the bottom.",
                  .choices = "Mask Height"},
                 only_with({.field = "blend", .choices = "Height"},
                           {"softness", Number, "0.15", "The heights over which that level fades out.",
                            clamp_to(0.001, 1)}),
                 space_field(),
                 tiling_field()},
      .children = {{{&set(), &surface()}, Count::AtMostOne}}};
  return kLayer;
}

const BlockSpec& material_map() {
  static const BlockSpec kMap{
      .kind = "MaterialMap",
      .doc = "The Material at the bottom of a Tile, and layers over it.",
      .fields = {{"base", Alias, kRequired, "A Material or a `.vtex`."}, space_field(), tiling_field()},
      .children = {{{&layer()}}, {{&set()}, Count::AtMostOne}}};
  return kMap;
}

}  // namespace tilewright::schema
