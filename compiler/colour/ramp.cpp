#include "compiler/colour/ramp.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tilewright {
namespace {

struct Tone {
  float hue = 0;
  float saturation = 0;
  float lightness = 0;
  float luma = 0;
};

float fract(float x) { return x - std::floor(x); }
float at_step(Interval ends, int step, int steps) {
  return ends[0] + (ends[1] - ends[0]) * (static_cast<float>(step) / static_cast<float>(steps - 1));
}
float hue_distance(float a, float b) { return std::min(std::abs(a - b), 1 - std::abs(a - b)); }

Tone tone_of(Rgba8 colour) {
  const float r = static_cast<float>(colour[0]) / 255;
  const float g = static_cast<float>(colour[1]) / 255;
  const float b = static_cast<float>(colour[2]) / 255;
  const auto [low, high] = std::minmax({r, g, b});
  const auto weight = [](std::size_t channel) { return static_cast<float>(kLumaWeights.at(channel)); };
  Tone tone{.lightness = (low + high) / 2, .luma = weight(0) * r + weight(1) * g + weight(2) * b};
  if (const float chroma = high - low; chroma > 0) {
    tone.saturation = chroma / (tone.lightness > 0.5F ? 2 - high - low : high + low);
    tone.hue = fract((high == r   ? (g - b) / chroma
                      : high == g ? (b - r) / chroma + 2
                                  : (r - g) / chroma + 4) /
                     6);
  }
  return tone;
}

Rgba8 colour_of(Tone tone, std::uint8_t alpha) {
  const float reach = tone.saturation * std::min(tone.lightness, 1 - tone.lightness);
  const auto channel = [&](float phase) {
    const float k = fract(phase + tone.hue) * 12;
    return to_byte(tone.lightness - reach * std::clamp(std::min(k - 3, 9 - k), -1.0F, 1.0F));
  };
  return {channel(0), channel(2.0F / 3), channel(1.0F / 3), alpha};
}

float family_cost(HueFamily family, Tone tone) {
  struct Family {
    float hue_weight, hue, saturation_weight, saturation;
  };
  static const std::map<HueFamily, Family> kFamilies{{HueFamily::Any, {}},
                                                     {HueFamily::Neutral, {0, 0, 2.5F, 0}},
                                                     {HueFamily::Warm, {1.3F, 0.08F, 0.12F, 0.55F}},
                                                     {HueFamily::Cool, {1.3F, 0.58F, 0.12F, 0.5F}},
                                                     {HueFamily::Earth, {1.6F, 0.075F, 0.35F, 0.38F}},
                                                     {HueFamily::Red, {2, 0}},
                                                     {HueFamily::Orange, {2, 0.083F}},
                                                     {HueFamily::Yellow, {2, 0.16F}},
                                                     {HueFamily::Green, {2, 0.33F}},
                                                     {HueFamily::Cyan, {2, 0.5F}},
                                                     {HueFamily::Blue, {2, 0.63F}},
                                                     {HueFamily::Purple, {2, 0.76F}},
                                                     {HueFamily::Magenta, {2, 0.9F}}};
  const Family& f = kFamilies.at(family);
  return f.hue_weight * hue_distance(tone.hue, f.hue) +
         f.saturation_weight * std::abs(tone.saturation - f.saturation);
}

/// What it costs an entry to stray from the anchor's hue. Greys have no hue to compare.
float kinship_cost(Tone tone, Tone anchor) {
  constexpr float kGrey = 0.12F;
  if (anchor.saturation < kGrey) return 2.5F * tone.saturation;
  return tone.saturation < kGrey ? 0.8F + anchor.saturation : 3 * hue_distance(tone.hue, anchor.hue);
}

}  // namespace

std::vector<Rgba8> shaded_ramp(Rgba8 base, int steps, const Shading& shading) {
  std::vector<Rgba8> ramp;
  for (int step = 0; step < steps; ++step) {
    Tone tone = tone_of(base);
    tone.hue = fract(tone.hue + at_step(shading.hue, step, steps));
    tone.saturation = std::clamp(tone.saturation + at_step(shading.saturation, step, steps), 0.0F, 1.0F);
    tone.lightness = std::clamp(tone.lightness + at_step(shading.brightness, step, steps), 0.0F, 1.0F);
    ramp.push_back(colour_of(tone, base[3]));
  }
  return ramp;
}

std::vector<Rgba8> picked_ramp(Palette palette, int steps, HueFamily family, Interval luma,
                               Interval saturation) {
  if (palette.empty()) {
    for (const NamedColour& named : named_colours()) palette.push_back(named.colour);
  }
  const auto cheapest = [&](auto cost) {
    return *std::ranges::min_element(palette, {}, [&](Rgba8 entry) {
      const Tone tone = tone_of(entry);
      const auto [low, high] = std::minmax(saturation[0], saturation[1]);
      return cost(tone) + 8 * std::max({low - tone.saturation, tone.saturation - high, 0.0F});
    });
  };
  const float mean = (luma[0] + luma[1]) / 2;
  const Tone anchor = tone_of(cheapest([&](Tone tone) {
    return family_cost(family, tone) + 3.2F * std::abs(tone.luma - mean) +
           0.6F * std::abs(tone.lightness - mean);
  }));
  std::vector<Rgba8> ramp;
  for (int step = 0; step < steps; ++step) {
    const float aim = at_step(luma, step, steps);
    ramp.push_back(cheapest([&](Tone tone) {
      return 4 * std::abs(tone.luma - aim) + 0.4F * std::abs(tone.lightness - aim) +
             0.45F * std::abs(tone.saturation - anchor.saturation) + kinship_cost(tone, anchor);
    }));
  }
  return ramp;
}

}  // namespace tilewright
