#include "compiler/colour/palette.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "grammar/text.hpp"

namespace tilewright {
namespace {

using Lines = std::span<const std::string_view>;

/// `R G B`, or with `has_alpha` `R G B A`, and whatever follows: GIMP puts a name there.
std::optional<Rgba8> parse_decimal(std::string_view line, bool has_alpha) {
  Rgba8 colour{0, 0, 0, 255};
  for (std::size_t c = 0; c < (has_alpha ? 4 : 3); ++c) {
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), colour.at(c));
    line.remove_prefix(end - line.data());
    if (error != std::errc() || (!line.empty() && trim(line.substr(0, 1)).size() == 1)) return std::nullopt;
    line = trim(line);
  }
  return colour;
}

/// The name of a binary format that is not read, or "".
std::string_view foreign_format(const Source& source) {
  const std::string_view bytes = source.bytes();
  const std::string name = lower_case(source.name());
  if (bytes.starts_with("\x89PNG")) return "a PNG, which a recipe cannot name as its palette";
  if (bytes.starts_with("ASEF")) return "an Adobe Swatch Exchange file";
  if (name.ends_with(".act")) return "a Photoshop colour table";
  if (name.ends_with(".aco")) return "a Photoshop swatch file";
  if (name.ends_with(".ase") || name.ends_with(".aseprite")) return "an Aseprite sprite";
  return bytes.size() == 768 && bytes.find('\0') != std::string_view::npos ? "a raw VGA palette" : "";
}

class PaletteReader {
 public:
  PaletteReader(const Source& source, Diagnostics& diagnostics)
      : source_(source), diagnostics_(diagnostics) {}

  Palette run() {
    const std::string_view text = source_.text();
    if (text.starts_with("RIFF")) return read_riff(text);
    if (const std::string_view format = foreign_format(source_); !format.empty()) {
      refuse(fmt::format("this is {}; export it as .hex, .gpl or .pal", format));
      return {};
    }
    // Colours are ASCII, and names and comments are skipped, so their encoding does not matter.
    if (text.size() > kMaxSourceBytes || text.find('\0') != std::string_view::npos) {
      check_encoding(source_, diagnostics_);
      return {};
    }
    std::vector<std::string_view> lines;
    bool names_paint_net = false;
    for (int number = 1; number <= source_.line_count(); ++number) {
      const std::string_view line = trim(source_.line(number));
      if (line.starts_with(';')) {
        names_paint_net = names_paint_net || lower_case(line).find("paint.net") != std::string::npos;
      } else if (!line.empty()) {
        lines.push_back(line);
      }
    }
    if (!lines.empty() && same_word(lines[0], "GIMP Palette")) return read_gimp(Lines(lines).subspan(1));
    if (lines.size() >= 3 && same_word(lines[0], "JASC-PAL"))
      return read_jasc(lines[2], Lines(lines).subspan(3));
    return read_hex(lines, names_paint_net);
  }

 private:
  void refuse(std::string message) {
    diagnostics_.report_file(Code::BadValue, source_.name(), std::move(message));
  }

  Rgba8 require(std::optional<Rgba8> colour, std::string_view line, std::string_view form) {
    if (!colour)
      diagnostics_.report(Code::BadValue, Span::of(source_, line),
                          fmt::format("expected a colour as {}", form));
    return colour.value_or(Rgba8{});
  }

  /// Microsoft's: a `data` chunk with a version, a count, and red, green, blue and flags for each colour.
  Palette read_riff(std::string_view file) {
    constexpr std::size_t kHeaderBytes = 24;
    std::uint16_t count = 0;
    const bool has_header = file.size() >= kHeaderBytes && file.substr(8, 8) == "PAL data";
    if (has_header) std::memcpy(&count, file.data() + kHeaderBytes - sizeof count, sizeof count);
    if (!has_header || file.size() < kHeaderBytes + 4 * std::size_t{count}) {
      refuse("this RIFF file is cut short, or is no palette");
      return {};
    }
    Palette palette(count, Rgba8{0, 0, 0, 255});
    for (std::size_t i = 0; i < count; ++i) std::memcpy(palette[i].data(), &file[kHeaderBytes + 4 * i], 3);
    return palette;
  }

  /// Aseprite adds `Channels: RGBA`.
  Palette read_gimp(Lines lines) {
    Palette palette;
    bool has_alpha = false;
    for (const std::string_view line : lines) {
      const std::string key = lower_case(line.substr(0, line.find(':')));
      if (key == "channels") has_alpha = lower_case(line).ends_with("rgba");
      if (line.starts_with('#') || key == "name" || key == "columns" || key == "channels") continue;
      palette.push_back(require(parse_decimal(line, has_alpha), line,
                                has_alpha ? "four numbers from 0 to 255" : "three numbers from 0 to 255"));
    }
    return palette;
  }

  Palette read_jasc(std::string_view count, Lines lines) {
    Palette palette;
    for (const std::string_view line : lines) {
      const std::optional<Rgba8> with_alpha = parse_decimal(line, true);
      palette.push_back(
          require(with_alpha ? with_alpha : parse_decimal(line, false), line, "three numbers from 0 to 255"));
    }
    if (count != std::to_string(palette.size())) {
      diagnostics_.report(Code::BadValue, Span::of(source_, count),
                          fmt::format("the file holds {} colours", palette.size()));
    }
    return palette;
  }

  /// Whether colours of eight digits are Paint.NET's AARRGGBB and not RRGGBBAA. Most palettes are opaque, so
  /// the end that is always FF tells. Failing that the file's extension does.
  bool has_alpha_first(Lines lines) {
    std::vector<std::string_view> wide(lines.begin(), lines.end());
    std::erase_if(wide, [](std::string_view line) { return line.size() != 8 || !parse_hex(line); });
    if (wide.empty()) return false;
    const auto is_opaque_at = [&wide](std::size_t at) {
      return std::ranges::all_of(wide,
                                 [at](std::string_view line) { return same_word(line.substr(at, 2), "ff"); });
    };
    if (is_opaque_at(0) != is_opaque_at(6)) return is_opaque_at(0);
    const std::string name = lower_case(source_.name());
    if (!name.ends_with(".txt") && !name.ends_with(".hex")) {
      diagnostics_.report(Code::BadValue, Span::of(source_, wide[0]),
                          "this may be AARRGGBB or RRGGBBAA; name the file .txt for the first, as Paint.NET "
                          "does, or .hex for the second");
    }
    return name.ends_with(".txt");
  }

  Palette read_hex(Lines lines, bool is_paint_net) {
    const bool alpha_first = is_paint_net || has_alpha_first(lines);
    Palette palette;
    for (const std::string_view line : lines) {
      Rgba8& colour = palette.emplace_back(
          require(parse_hex(line.substr(line.starts_with('#') ? 1 : 0)), line, "RRGGBB"));
      if (alpha_first && line.size() == 8) std::ranges::rotate(colour, colour.begin() + 1);
    }
    return palette;
  }

  const Source& source_;
  Diagnostics& diagnostics_;
};

}  // namespace

Palette parse_palette(const Source& source, Diagnostics& diagnostics) {
  Diagnostics own;
  Palette palette = PaletteReader(source, own).run();
  if (palette.empty() && !own.has_errors())
    own.report(Code::Missing, {&source}, "the palette has no colours");
  if (palette.size() > kMaxPaletteColours)
    own.report(Code::Limit, {&source}, fmt::format("a palette may have {} colours", kMaxPaletteColours));
  diagnostics.add(own);
  return palette;
}

}  // namespace tilewright
