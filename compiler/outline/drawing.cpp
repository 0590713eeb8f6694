#include "compiler/outline/drawing.hpp"

#include <fmt/format.h>

#include <numbers>

#include "compiler/outline/lettering.hpp"
#include "compiler/outline/regions.hpp"
#include "compiler/outline/svg_path.hpp"

namespace tilewright::outline {
namespace {

constexpr std::size_t kMostFontBytes = 64U << 20U;

std::vector<Polyline> lines_of_path(const Block& path, double tolerance) {
  const auto& view = path.get(key::path::kView);
  Pen pen([&](Point point) { return Point{point.real() / view[0], point.imag() / view[1]}; }, tolerance);
  draw_svg_path(path.get(key::path::kData), pen);
  return pen.take();
}

std::string font_file(const Field& font, const SourceReader& reader, Report& report) {
  static constexpr std::array kFaces{"Sans", "Sans-Bold", "Serif", "Serif-Bold", "SansMono", "SansMono-Bold"};
  if (font.is_choice) {
    const std::string path = fmt::format("{}/DejaVu{}.ttf", TILEWRIGHT_FONTS, kFaces.at(font.choice));
    if (!std::filesystem::exists(path))
      throw Error(fmt::format("there is no {}; install fonts-dejavu-core", path));
    return read_whole_file(path, kMostFontBytes);
  }
  report.dependencies.insert(font.text);
  std::optional<std::string> file = reader.read("", font.text, kMostFontBytes);
  if (!file)
    throw Error(
        "there is no such file, and the system's faces are Sans, Serif and Mono, each also with Bold after "
        "it");
  if (file->size() > kMostFontBytes) throw Error("it has more than 64 MiB");
  return std::move(*file);
}

std::vector<Polyline> lines_of_text(const Block& text, double tolerance, const SourceReader& reader,
                                    Report& report) {
  std::optional<Font> font;
  try {
    font.emplace(font_file(text[key::text::kFont], reader, report));
  } catch (const Error& error) {
    report.diagnostics.report(
        Code::Unresolved, text.where(key::text::kFont),
        fmt::format("cannot use the font '{}': {}", text.get(key::text::kFont), error.what()));
    return {};
  }
  const auto& size = text.get(key::shape::kSize);
  const Point position{text.get(key::shape::kPosition)[0], text.get(key::shape::kPosition)[1]};
  const Point turn = std::polar(1.0, text.get(key::shape::kRotation) * std::numbers::pi / 180);
  Pen pen(
      [&](Point point) { return position + Point{point.real() * size[0], point.imag() * size[1]} * turn; },
      tolerance);
  font->draw(text.get(key::text::kText), text.get(key::text::kSpacing), text[key::text::kAlign].choice / 2.0,
             pen);
  return pen.take();
}

/// One byte of a text in quotes; or all of it, if escapes have moved its bytes.
Span byte_of(const Field& field, std::size_t offset) {
  if (field.span.text().size() != field.text.size() + 2) return field.span;
  const auto at = static_cast<std::uint32_t>(field.span.begin + 1 + offset);
  return {field.span.source, at, at + 1};
}

}  // namespace

std::vector<Polyline> lines_of(const Block& shape, double tolerance, bool makes_regions,
                               const SourceReader& reader, Report& report) {
  const bool is_path = shape.is(ShapeKind::Path);
  const Field& source = shape[is_path ? key::path::kData : key::text::kText];
  if (!source.given) return {};
  try {
    std::vector<Polyline> lines =
        is_path ? lines_of_path(shape, tolerance) : lines_of_text(shape, tolerance, reader, report);
    if (makes_regions) check_crossings(lines);
    return lines;
  } catch (const PathError& error) {
    report.diagnostics.report(Code::BadValue, byte_of(source, error.offset), error.what());
  } catch (const Error& error) {
    report.diagnostics.report(Code::BadValue, source.span, fmt::format("cannot draw this: {}", error.what()));
  }
  return {};
}

std::optional<double> stroke_radius(const Block& shape) {
  if (!shape.is(ShapeKind::Path) || !shape[key::path::kStroke].given) return std::nullopt;
  return shape.get(key::path::kStroke) / 2;
}

}  // namespace tilewright::outline
