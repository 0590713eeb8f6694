#include "compiler/colour/ramp.hpp"
#include "compiler/recipe/surface.hpp"

namespace tilewright {
namespace {

using ir::Value;

Interval interval(const Field& field) {
  return {static_cast<float>(field.numbers[0]), static_cast<float>(field.numbers[1])};
}

std::vector<Rgba8> ramp_of(const Block& colorize, const Palette& palette) {
  const int steps = colorize.get(key::colorize::kSteps);
  if (!colorize[key::colorize::kBase].given) {
    return picked_ramp(palette, steps, colorize.get(key::colorize::kRamp),
                       interval(colorize[key::colorize::kRampRange]),
                       interval(colorize[key::colorize::kSaturationRange]));
  }
  const bool strict = colorize.get(key::colorize::kPalette) == RampPalette::Strict;
  const Rgba8 base = colorize.get(key::colorize::kBase);
  std::vector<Rgba8> ramp =
      shaded_ramp(strict ? base : nearest(base, palette), steps,
                  {interval(colorize[key::colorize::kBrightness]),
                   interval(colorize[key::colorize::kSaturation]), interval(colorize[key::colorize::kHue])});
  if (strict) {
    for (Rgba8& step : ramp) step = nearest(step, palette);
  }
  return ramp;
}

/// The Bayer matrix, as offsets about zero.
Value dither(const ir::Canvas& canvas, ir::Point at) {
  const ir::Point texel =
      at == canvas.uv() ? canvas.pixel() : ir::Point{at.x * canvas.width(), at.y * canvas.height()};
  const auto phase = [&](Value pixel) { return modulo(floor(pixel / canvas.pixelate()), 4); };
  const Value rank =
      lookup(phase(texel.y) * 4 + phase(texel.x), {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5});
  return (rank + 0.5) / 16 - 0.5;
}

}  // namespace

Colour lower_colorize(RecipeLowerer& lowerer, const Block& colorize, ir::Point at) {
  const auto height_in = [&](const Context& context) {
    return sat(lowerer.own_height(context, colorize.span));
  };
  const Value height = height_in(lowerer.memo().fresh(at));
  constexpr double kJustUnderOne = 0.999999;
  const Field& range = colorize[key::colorize::kRange];
  const auto [low, high] =
      range.is_choice ? lowerer.canvas().extrema(height_in(lowerer.start()))
                      : std::pair(lowerer.number(range.numbers[0]), lowerer.number(range.numbers[1]));
  const double steps = colorize[key::colorize::kSteps].number();
  Value level = clamp((height - low) / max(abs(high - low), 1e-5), 0, kJustUnderOne);
  if (colorize.get(key::colorize::kDither))
    level = clamp(level + dither(lowerer.canvas(), lowerer.on_canvas(at)) / steps, 0, kJustUnderOne);
  return Colour::from_table(floor(level * steps), ramp_of(colorize, lowerer.palette()));
}

}  // namespace tilewright
