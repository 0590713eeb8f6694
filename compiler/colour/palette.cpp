#include "compiler/colour/palette.hpp"

#include <fmt/format.h>

#include <charconv>

#include "grammar/text.hpp"

namespace tilewright {
namespace {

/// `R G B`, and whatever follows: GIMP puts a name there.
std::optional<Rgba8> parse_decimal(std::string_view line) {
  Rgba8 colour{0, 0, 0, 255};
  for (std::size_t c = 0; c < 3; ++c) {
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), colour.at(c));
    line.remove_prefix(end - line.data());
    if (error != std::errc() || (!line.empty() && trim(line.substr(0, 1)).size() == 1)) return std::nullopt;
    line = trim(line);
  }
  return colour;
}

std::vector<std::string_view> filled_lines(const Source& source) {
  std::vector<std::string_view> lines;
  const int count = source.line_of(static_cast<std::uint32_t>(source.text().size()));
  for (int number = 1; number <= count; ++number) {
    const std::string_view line = trim(source.line(number));
    if (!line.empty() && !line.starts_with(';')) lines.push_back(line);
  }
  return lines;
}

}  // namespace

Palette parse_palette(const Source& source, Diagnostics& diagnostics) {
  if (!check_encoding(source, diagnostics)) return {};
  const std::vector<std::string_view> lines = filled_lines(source);
  const bool gimp = !lines.empty() && same_word(lines[0], "GIMP Palette");
  const bool jasc = lines.size() >= 3 && same_word(lines[0], "JASC-PAL");
  Palette palette;
  for (const std::string_view line : std::span(lines).subspan(jasc ? 3 : gimp ? 1 : 0)) {
    const std::string key = lower_case(line.substr(0, line.find(':')));
    if (gimp && (line.starts_with('#') || key == "name" || key == "columns" || key == "channels")) continue;
    const std::optional<Rgba8> colour =
        gimp || jasc ? parse_decimal(line) : parse_hex(line.substr(line.starts_with('#') ? 1 : 0));
    if (!colour) {
      diagnostics.report(
          Code::BadValue, Span::of(source, line),
          gimp || jasc ? "expected a colour as three numbers from 0 to 255" : "expected a colour as RRGGBB");
    }
    palette.push_back(colour.value_or(Rgba8{}));
  }
  if (jasc && lines[2] != std::to_string(palette.size())) {
    diagnostics.report(Code::BadValue, Span::of(source, lines[2]),
                       fmt::format("the file holds {} colours", palette.size()));
  }
  if (palette.empty()) diagnostics.report(Code::Missing, {&source}, "the palette has no colours");
  if (palette.size() > kMaxPaletteColours) {
    diagnostics.report(Code::Limit, {&source},
                       fmt::format("a palette may have {} colours", kMaxPaletteColours));
  }
  return palette;
}

}  // namespace tilewright
