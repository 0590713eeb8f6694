#include <stb/stb_easy_font.h>

#include <algorithm>

#include "geometry/preview/preview.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using Texel = std::array<std::uint8_t, 3>;

void fill(Image& image, Rect area, Texel colour) {
  for (int y = area.y; y < std::min(area.y + area.height, image.height()); ++y) {
    std::fill_n(image.row<Texel>(y) + area.x, std::clamp(image.width() - area.x, 0, area.width), colour);
  }
}

/// Centres a label in `area`, cutting its start if it is too long. The font has ASCII only.
void draw_label(Image& image, Rect area, int zoom, std::string_view label) {
  std::string text;
  for (const std::string_view point : code_points(label))
    text += point.size() == 1 && point[0] >= ' ' && point[0] <= '~' ? point[0] : '?';
  while (!text.empty() && stb_easy_font_width(text.data()) * zoom > area.width) text.erase(0, 1);
  struct Corner {
    float x, y, z;
    std::uint32_t colour;
  };
  std::vector<std::array<Corner, 4>> strokes(16 * text.size() + 1);
  strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof strokes[0])));
  const int left = area.x + (area.width - stb_easy_font_width(text.data()) * zoom) / 2;
  for (const auto& stroke : strokes) {
    const auto scaled = [zoom](float length) { return static_cast<int>(length) * zoom; };
    fill(image,
         {left + scaled(stroke[0].x), area.y + scaled(stroke[0].y), scaled(stroke[2].x - stroke[0].x),
          scaled(stroke[2].y - stroke[0].y)},
         {214, 210, 200});
  }
}

}  // namespace

Image contact_sheet(std::span<const LabelledPicture> pictures, int columns) {
  const int width = pictures.front().picture.width();
  const int height = pictures.front().picture.height();
  const int zoom = width >= 280 ? 2 : 1;
  const int step = height + 14 * zoom;
  const auto count = static_cast<int>(pictures.size());
  Image sheet(Format::Rgb8, columns * width, (count + columns - 1) / columns * step);
  fill(sheet, {0, 0, sheet.width(), sheet.height()}, {27, 29, 34});
  for (int i = 0; i < count; ++i) {
    sheet.paste(pictures[i].picture, i % columns * width, i / columns * step);
    draw_label(sheet, {i % columns * width, i / columns * step + height + zoom, width, 0}, zoom,
               pictures[i].label);
  }
  return sheet;
}

}  // namespace tilewright
