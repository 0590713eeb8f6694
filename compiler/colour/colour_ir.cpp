#include "compiler/colour/colour_ir.hpp"
#include "compiler/ir/attributes.hpp"

namespace tilewright {
namespace {

using ir::Value;

/// The squared distance counts alpha at 0.05, so alpha is a fourth coordinate scaled by its root.
constexpr double kAlphaWeight = 0.22360679774997897;

Value nearest_index(const Colour& colour, const Palette& palette) {
  const auto to_bytes = [](Value channel) { return ir::floor(ir::sat(channel) * 255 + 0.5) / 255; };
  const Colour linear = colour.to_encoded().map(to_bytes).to_linear();
  const auto lab = oklab(linear.r, linear.g, linear.b, [](Value x) { return ir::pow(x, 1.0 / 3); });
  std::vector<double> points;
  for (const Rgba8 entry : palette) {
    const auto channel = [&](int c) { return srgb_to_linear(entry.at(c) / 255.0); };
    const auto point = oklab(channel(0), channel(1), channel(2), [](double x) { return std::cbrt(x); });
    points.insert(points.end(), {point[0], point[1], point[2], entry[3] / 255.0 * kAlphaWeight});
  }
  return colour.r.builder->make(ir::Op::Nearest, {lab[0], lab[1], lab[2], to_bytes(colour.a) * kAlphaWeight},
                                ir::Table{std::move(points)});
}

}  // namespace

Colour Colour::constant(ir::Builder& builder, Rgba8 colour) {
  const auto channel = [&](int c) {
    return builder.f32(static_cast<float>(srgb_to_linear(colour.at(c) / 255.0)));
  };
  return {channel(0), channel(1), channel(2), builder.f32(static_cast<float>(colour[3]) / 255)};
}

Colour Colour::grey(Value level) { return {level, level, level, level.builder->f32(1), true}; }

Colour Colour::from_table(Value index, std::span<const Rgba8> table) {
  const auto channel = [&](int c) {
    std::vector<double> values;
    for (const Rgba8 entry : table)
      values.push_back(c == 3 ? entry[3] / 255.0 : srgb_to_linear(entry.at(c) / 255.0));
    return ir::lookup(index, std::move(values));
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

Colour Colour::to_linear() const {
  if (!encoded) return *this;
  Colour result =
      map([](Value x) { return ir::select(x <= 0.04045, x / 12.92, ir::pow((x + 0.055) / 1.055, 2.4)); });
  result.encoded = false;
  return result;
}

Colour Colour::to_encoded() const {
  if (encoded) return *this;
  Colour result = map([](Value x) { return ir::apply(ir::Op::SrgbEncode, {x}); });
  result.encoded = true;
  return result;
}

Colour over(const Colour& below, const Colour& above) {
  const Value alpha = above.a + below.a * (1 - above.a);
  Colour result = mix(below, above, sat(divide(above.a, alpha)));
  result.a = below.a.constant() == 1.0F ? below.a : alpha;
  return result;
}

Colour shifted_in_hsl(const Colour& colour, ir::Scalar turn, ir::Scalar saturation, ir::Scalar lightness) {
  const Colour c = colour.to_encoded();
  const Value high = max(c.r, max(c.g, c.b));
  const Value low = min(c.r, min(c.g, c.b));
  const Value chroma = high - low;
  const Value sector =
      select(equal(high, c.r), divide(c.g - c.b, chroma),
             select(equal(high, c.g), divide(c.b - c.r, chroma) + 2, divide(c.r - c.g, chroma) + 4));
  const Value hue = sector / 6 + turn;
  const Value strength = sat(divide(chroma, 1 - abs(high + low - 1)) + saturation);
  const Value level = sat((high + low) * 0.5 + lightness);
  const auto channel = [&](double phase) {
    const Value k = fract(hue + phase) * 12;
    return level - strength * min(level, 1 - level) * clamp(min(k - 3, 9 - k), -1, 1);
  };
  return {channel(0), channel(2.0 / 3), channel(1.0 / 3), c.a, true};
}

Colour mix(const Colour& under, const Colour& above, Value mask) {
  const Colour x = under.to_linear();
  const Colour y = above.to_linear();
  return {blend(x.r, y.r, mask), blend(x.g, y.g, mask), blend(x.b, y.b, mask), blend(x.a, y.a, mask)};
}

Colour ramp(Value x, std::span<const RampStop> stops) {
  Colour result = stops[0].colour;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const float from = stops[i - 1].position;
    const float width = stops[i].position - from;
    result = mix(result, stops[i].colour, width > 0 ? sat((x - from) / width) : select(x >= from, 1, 0));
  }
  return result;
}

Colour nearest(const Colour& colour, const Palette& palette) {
  return palette.empty() ? colour : Colour::from_table(nearest_index(colour, palette), palette);
}

Rgba8 nearest(Rgba8 colour, const Palette& palette) {
  if (palette.empty()) return colour;
  ir::Builder folder;
  return palette.at(
      static_cast<std::size_t>(nearest_index(Colour::constant(folder, colour), palette).node().as_float()));
}

}  // namespace tilewright
