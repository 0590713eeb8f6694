#include "geometry/preview/drawing.hpp"

#include <stb/stb_easy_font.h>

#include <algorithm>

#include "grammar/text.hpp"

namespace tilewright {
namespace {

std::string in_ascii(std::string_view text) {
  std::string letters;
  for (const std::string_view point : code_points(text))
    letters += point.size() == 1 && point[0] >= ' ' && point[0] <= '~' ? point[0] : '?';
  return letters;
}

}  // namespace

void fill(Image& image, Rect area, Ink ink) {
  const int left = std::clamp(area.x, 0, image.width());
  const int right = std::clamp(area.x + area.width, left, image.width());
  for (int y = std::max(area.y, 0); y < std::min(area.y + area.height, image.height()); ++y)
    std::fill_n(image.row<Ink>(y) + left, right - left, ink);
}

int width_of_text(std::string_view text) { return stb_easy_font_width(in_ascii(text).data()); }

void draw_text(Image& image, int x, int y, int zoom, std::string_view text, Ink ink) {
  struct Corner {
    float x, y, z;
    std::uint32_t colour;
  };
  std::string letters = in_ascii(text);
  std::vector<std::array<Corner, 4>> strokes(16 * letters.size() + 1);
  strokes.resize(stb_easy_font_print(0, 0, letters.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof strokes[0])));
  const auto scaled = [zoom](float length) { return static_cast<int>(length) * zoom; };
  for (const auto& stroke : strokes) {
    fill(image,
         {x + scaled(stroke[0].x), y + scaled(stroke[0].y), scaled(stroke[2].x - stroke[0].x),
          scaled(stroke[2].y - stroke[0].y)},
         ink);
  }
}

}  // namespace tilewright
