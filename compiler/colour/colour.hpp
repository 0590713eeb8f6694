#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilewright {

/// sRGB with straight alpha.
using Rgba8 = std::array<std::uint8_t, 4>;

/// The piecewise sRGB curve, from an encoded value in 0..1 to linear light.
double srgb_to_linear(double encoded);
double linear_to_srgb(double linear);
inline std::uint8_t to_byte(double unit) {
  const float level = (unit >= 1 ? 1 : unit > 0 ? static_cast<float>(unit) : 0) * 255;
  return static_cast<std::uint8_t>((static_cast<int>(2 * level) + 1) / 2);
}

/// Rec. 709's shares of red, green and blue in brightness.
inline constexpr std::array kLumaWeights{0.2126, 0.7152, 0.0722};

/// `RRGGBB` or `RRGGBBAA`, with no `#`.
std::optional<Rgba8> parse_hex(std::string_view digits);
/// `#rrggbb`, with alpha only when it is not 255.
std::string to_hex(Rgba8 colour);

struct NamedColour {
  std::string_view name;
  Rgba8 colour;
};
std::span<const NamedColour> named_colours();
std::optional<Rgba8> colour_named(std::string_view name);

/// OKLab (Ottosson 2020) of linear RGB, for plain numbers or IR values.
template <class T, class CubeRoot>
std::array<T, 3> oklab(T r, T g, T b, CubeRoot cube_root) {
  const T l = cube_root(r * 0.4122214708 + g * 0.5363325363 + b * 0.0514459929);
  const T m = cube_root(r * 0.2119034982 + g * 0.6806995451 + b * 0.1073969566);
  const T s = cube_root(r * 0.0883024619 + g * 0.2817188376 + b * 0.6299787005);
  return {l * 0.2104542553 + m * 0.7936177850 - s * 0.0040720468,
          l * 1.9779984951 - m * 2.4285922050 + s * 0.4505937099,
          l * 0.0259040371 + m * 0.7827717662 - s * 0.8086757660};
}

/// Colours in file order. Empty means no palette, and then the nearest to any colour is itself.
using Palette = std::vector<Rgba8>;

}  // namespace tilewright
