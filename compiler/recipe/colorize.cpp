#include "compiler/colour/ramp.hpp"
#include "compiler/recipe/finish.hpp"

namespace tilewright {
namespace {

using ir::Value;

Interval interval(const Field& field) {
  return {static_cast<float>(field.numbers[0]), static_cast<float>(field.numbers[1])};
}

std::vector<Rgba8> ramp_of(const Block& colorize, const Palette& palette) {
  const int steps = colorize["steps"].integer();
  if (!colorize["base"].given) {
    return picked_ramp(palette, steps, colorize["ramp"].text, interval(colorize["ramp_range"]),
                       interval(colorize["saturation_range"]));
  }
  const bool strict = colorize["palette"].text == "Strict";
  const Rgba8 base = colorize["base"].colours[0];
  std::vector<Rgba8> ramp = shaded_ramp(
      strict ? base : nearest(base, palette), steps,
      {interval(colorize["brightness"]), interval(colorize["saturation"]), interval(colorize["hue"])});
  if (strict) {
    for (Rgba8& step : ramp) step = nearest(step, palette);
  }
  return ramp;
}

/// The Bayer matrix, as offsets about zero.
Value dither(const ir::Canvas& canvas) {
  const auto phase = [&](Value pixel) { return modulo(floor(pixel / canvas.pixelate()), 4); };
  const Value rank = lookup(phase(canvas.pixel().y) * 4 + phase(canvas.pixel().x),
                            {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5});
  return (rank + 0.5) / 16 - 0.5;
}

}  // namespace

Colour lower_colorize(Fields& fields, const Block& colorize, Value height) {
  constexpr double kJustUnderOne = 0.999999;
  const Field& range = colorize["range"];
  const auto [low, high] = range.is_choice
                               ? fields.canvas().extrema(height)
                               : std::pair(fields.number(range.numbers[0]), fields.number(range.numbers[1]));
  const double steps = colorize["steps"].number();
  Value level = clamp((height - low) / max(abs(high - low), 1e-5), 0, kJustUnderOne);
  if (colorize["dither"].flag()) level = clamp(level + dither(fields.canvas()) / steps, 0, kJustUnderOne);
  return Colour::from_table(floor(level * steps), ramp_of(colorize, fields.job().use_palette()));
}

}  // namespace tilewright
