#include "geometry/preview/drawing.hpp"
#include "geometry/preview/preview.hpp"

#include <algorithm>

namespace tilewright {

namespace {

int zoom_of_labels(int width) { return width >= 280 ? 2 : 1; }
int height_with_label(int width, int height) { return height + 14 * zoom_of_labels(width); }

}  // namespace

bool fits_on_sheet(std::size_t count, int columns, PictureSize each) {
  const double rows = std::ceil(static_cast<double>(count) / columns);
  return std::max(1.0 * columns * each.width, rows * height_with_label(each.width, each.height)) <= kMaxSide;
}

Image contact_sheet(std::span<const LabelledPicture> pictures, int columns) {
  int width = 0;
  int height = 0;
  for (const LabelledPicture& each : pictures) {
    width = std::max(width, each.picture.width());
    height = std::max(height, each.picture.height());
  }
  const int zoom = zoom_of_labels(width);
  const int step = height_with_label(width, height);
  const auto count = static_cast<int>(pictures.size());

  Image sheet(Format::Rgb8, columns * width, (count + columns - 1) / columns * step);
  fill(sheet, {0, 0, sheet.width(), sheet.height()}, kSheetBackground);
  for (int i = 0; i < count; ++i) {
    sheet.paste(pictures[i].picture, i % columns * width, i / columns * step);
    std::string_view label = pictures[i].label;
    while (width_of_text(label) * zoom > width) label.remove_prefix(1);
    draw_text(sheet, i % columns * width + (width - width_of_text(label) * zoom) / 2,
              i / columns * step + height + zoom, zoom, label, kSheetText);
  }
  return sheet;
}

}  // namespace tilewright
