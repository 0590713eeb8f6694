#include "compiler/colour/colour.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "grammar/text.hpp"

namespace tilewright {
namespace {

constexpr NamedColour named(std::string_view name, std::uint32_t rgb) {
  return {name,
          {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
           static_cast<std::uint8_t>(rgb), 255}};
}

constexpr std::array kNamed{
    named("Black", 0x0c0c0e),     named("Charcoal", 0x26282b),  named("DarkGray", 0x37393c),
    named("Gray", 0x76787a),      named("LightGray", 0xbec0c2), named("White", 0xeeeeea),
    named("DarkBrown", 0x3a2418), named("Brown", 0x694328),     named("LightBrown", 0xa67c52),
    named("DarkRed", 0x5c1e1e),   named("Red", 0xb42d2a),       named("Orange", 0xcd6923),
    named("Gold", 0xbe9126),      named("Yellow", 0xdcca46),    named("Olive", 0x69692a),
    named("DarkGreen", 0x1e482a), named("Green", 0x378741),     named("Teal", 0x237069),
    named("Cyan", 0x34a5af),      named("DarkBlue", 0x1e2d5a),  named("Blue", 0x3258af),
    named("Purple", 0x693e91),    named("Magenta", 0xa53787)};

}  // namespace

double srgb_to_linear(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

std::optional<Rgba8> parse_hex(std::string_view digits) {
  if (digits.size() != 6 && digits.size() != 8) return std::nullopt;
  Rgba8 colour{0, 0, 0, 255};
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    const char* end = &digits[i] + 2;
    if (std::from_chars(&digits[i], end, colour.at(i / 2), 16).ptr != end) return std::nullopt;
  }
  return colour;
}

std::string to_hex(Rgba8 colour) {
  return fmt::format("#{:02x}", fmt::join(std::span(colour).first(colour[3] == 255 ? 3 : 4), ""));
}

std::span<const NamedColour> named_colours() { return kNamed; }

std::optional<Rgba8> colour_named(std::string_view name) {
  std::string wanted = lower_case(name);
  if (wanted.ends_with("grey")) wanted.replace(wanted.size() - 2, 1, 1, 'a');
  const auto* found =
      std::ranges::find_if(kNamed, [&](const NamedColour& c) { return same_word(c.name, wanted); });
  return found == kNamed.end() ? std::nullopt : std::optional(found->colour);
}

}  // namespace tilewright
