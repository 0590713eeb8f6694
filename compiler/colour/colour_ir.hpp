#pragma once
#include "compiler/colour/palette.hpp"
#include "compiler/ir/arithmetic.hpp"

namespace tilewright {

/// A colour at every pixel, with straight alpha. It converts between linear light and the sRGB curve only
/// when asked, so a colour that starts and ends encoded keeps its exact bytes.
struct Colour {
  ir::Value r, g, b, a;
  bool encoded = false;

  static Colour constant(ir::Builder& builder, Rgba8 colour);
  /// Opaque, and stored as round(255 * level).
  static Colour grey(ir::Value level);
  /// `table[index]`.
  static Colour from_table(ir::Value index, std::span<const Rgba8> table);

  [[nodiscard]] Colour to_linear() const;
  [[nodiscard]] Colour to_encoded() const;

  /// `function` applied to red, green and blue.
  template <class Function>
  [[nodiscard]] Colour map(const Function& function) const {
    return {function(r), function(g), function(b), a, encoded};
  }
  bool operator==(const Colour&) const = default;
};

/// Mixes in linear light by a mask in 0..1.
Colour mix(const Colour& under, const Colour& over, ir::Value mask);

/// Rec. 709's weighted sum of the channels as they stand.
inline ir::Value luma(const Colour& c) {
  return c.r * kLumaWeights[0] + c.g * kLumaWeights[1] + c.b * kLumaWeights[2];
}

/// Source-over, in linear light.
Colour over(const Colour& below, const Colour& above);

/// Adds to the hue, in turns, the saturation and the lightness of the encoded colour.
Colour shifted_in_hsl(const Colour& colour, ir::Scalar turn, ir::Scalar saturation, ir::Scalar lightness);

struct RampStop {
  float position;
  Colour colour;
};
/// Mixes between neighbouring stops, in linear light. Requires: at least one, in rising order.
Colour ramp(ir::Value x, std::span<const RampStop> stops);

/// The first palette entry closest in OKLab to the colour rounded to 8 bits.
Colour nearest(const Colour& colour, const Palette& palette);
Rgba8 nearest(Rgba8 colour, const Palette& palette);

}  // namespace tilewright
