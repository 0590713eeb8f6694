#pragma once
#include "compiler/colour/palette.hpp"

/// The colour ramps of `Colorize`, from the darkest step to the lightest.
namespace tilewright {

using Interval = std::array<float, 2>;

/// Offsets in HSL from a base colour, at the ramp's two ends.
struct Shading {
  Interval brightness, saturation, hue;
};
std::vector<Rgba8> shaded_ramp(Rgba8 base, int steps, const Shading& shading);

enum class HueFamily : std::uint8_t {
  Any,
  Neutral,
  Warm,
  Cool,
  Earth,
  Red,
  Orange,
  Yellow,
  Green,
  Cyan,
  Blue,
  Purple,
  Magenta
};

/// Picks steps of one hue family from a palette, or from the named colours when it is empty.
std::vector<Rgba8> picked_ramp(Palette palette, int steps, HueFamily family, Interval luma,
                               Interval saturation);

}  // namespace tilewright
