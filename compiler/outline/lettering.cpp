#include "compiler/outline/lettering.hpp"

#include <fmt/format.h>
#include <freetype/freetype.h>
#include <freetype/ftoutln.h>

#include "grammar/diagnostic.hpp"
#include "grammar/text.hpp"
#include "grammar/unicode.hpp"

namespace tilewright::outline {
namespace {

/// A step of a glyph's outline: one point for a line, two or three for a curve.
struct Stroke {
  bool is_move;
  std::vector<Point> points;
};

template <bool kIsMove, class... Vectors>
int note_stroke(const Vectors*... vectors, void* strokes) {
  static_cast<std::vector<Stroke>*>(strokes)->push_back(
      {kIsMove, {Point(static_cast<double>(vectors->x), -static_cast<double>(vectors->y))...}});
  return 0;
}

/// In the font's own units. The glyph stays loaded.
std::vector<Stroke> strokes_of(FT_Face face, FT_UInt glyph) {
  static constexpr FT_Outline_Funcs kNotes{.move_to = note_stroke<true, FT_Vector>,
                                           .line_to = note_stroke<false, FT_Vector>,
                                           .conic_to = note_stroke<false, FT_Vector, FT_Vector>,
                                           .cubic_to = note_stroke<false, FT_Vector, FT_Vector, FT_Vector>};
  std::vector<Stroke> strokes;
  if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) != 0 || face->glyph->format != FT_GLYPH_FORMAT_OUTLINE ||
      FT_Outline_Decompose(&face->glyph->outline, &kNotes, &strokes) != 0)
    throw Error("the font is damaged, or has pictures in place of outlines");
  return strokes;
}

std::vector<FT_UInt> glyphs_of(FT_Face face, std::string_view line) {
  std::vector<FT_UInt> glyphs;
  for (const std::string_view bytes : code_points(line)) {
    const std::optional<std::int32_t> letter = first_code_point(bytes);
    if (!letter) throw Error("it is not UTF-8");
    glyphs.push_back(FT_Get_Char_Index(face, *letter));
    if (glyphs.back() == 0)
      throw Error(fmt::format("the font has no U+{:04X}; name another 'font'", *letter));
  }
  return glyphs;
}

double height_of_capitals(FT_Face face) {
  const FT_UInt glyph = FT_Get_Char_Index(face, 'H');
  const bool is_known = glyph != 0 && FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) == 0;
  return is_known ? static_cast<double>(face->glyph->metrics.horiBearingY) : 0.7 * face->units_per_EM;
}

}  // namespace

Font::Font(std::string file) : file_(std::move(file)) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw Error("FreeType cannot start");
  library_ = {library, FT_Done_FreeType};
  FT_Face face = nullptr;
  if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file_.data()), std::ssize(file_), 0,
                         &face) != 0)
    throw Error("it is not a TrueType or OpenType font");
  face_ = {face, FT_Done_Face};
  if (face->units_per_EM == 0) throw Error("it has no outlines");
}

void Font::draw(std::string_view line, double spacing, double anchor, Pen& pen) const {
  FT_Face face = face_.get();
  const double em = face->units_per_EM;
  std::vector<Stroke> strokes;
  double width = 0;
  for (FT_UInt previous = 0; const FT_UInt glyph : glyphs_of(face, line)) {
    FT_Vector kerning{};
    if (previous != 0 && FT_Get_Kerning(face, previous, glyph, FT_KERNING_UNSCALED, &kerning) == 0)
      width += static_cast<double>(kerning.x) + spacing * em;
    for (Stroke& stroke : strokes_of(face, glyph)) {
      for (Point& point : stroke.points) point += width;
      strokes.push_back(std::move(stroke));
    }
    width += static_cast<double>(face->glyph->metrics.horiAdvance);
    previous = glyph;
    if (strokes.size() > 2 * kMostSegments) break;  // The pen will refuse it.
  }
  const Point origin{anchor * width, -height_of_capitals(face) / 2};
  for (auto& [is_move, points] : strokes) {
    for (Point& point : points) point = (point - origin) / em;
    if (is_move) {
      pen.move(points[0]);
    } else if (points.size() == 1) {
      pen.line(points[0]);
    } else if (points.size() == 2) {
      pen.quadratic(points[0], points[1]);
    } else {
      pen.cubic(points[0], points[1], points[2]);
    }
  }
}

}  // namespace tilewright::outline
