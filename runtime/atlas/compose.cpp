#include <algorithm>

#include "runtime/atlas/atlas.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

Rgba8 neutral(Usage usage) {
  switch (usage) {
    case Usage::Normal: return {128, 128, 255, 255};
    case Usage::Orm: return {255, 255, 0, 255};
    case Usage::Emissive: return {0, 0, 0, 255};
    default: return {};
  }
}

Rgba8 mean_of(const Image& image, Rect area) {
  std::array<double, 4> sum{};
  double weights = 0;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (const Rgba8& texel : std::span(image.row<Rgba8>(y) + area.x, area.width)) {
      const double weight = texel[3] + 1e-6;  // clear texels count only among themselves
      for (std::size_t c = 0; c < 3; ++c) sum[c] += texel[c] * weight;
      sum[3] += texel[3];
      weights += weight;
    }
  }
  return {to_byte(sum[0] / weights / 255), to_byte(sum[1] / weights / 255), to_byte(sum[2] / weights / 255),
          to_byte(sum[3] / area.width / area.height / 255)};
}

}  // namespace

std::optional<Image> compose(std::span<const Sprite> sprites, const AtlasLayout& layout, Usage usage) {
  if (std::ranges::none_of(sprites, [usage](const Sprite& sprite) { return sprite.maps.contains(usage); }))
    return std::nullopt;
  Image sheet(Format::Rgba8, layout.width, layout.height);
  std::fill_n(sheet.row<Rgba8>(0), std::size_t{1} * layout.width * layout.height, neutral(usage));
  const auto end_of = [&](int side) {
    return (side + layout.block - 1) / layout.block * layout.block + layout.gutter;
  };
  parallel_for(sprites.size(), [&](std::size_t i) {
    const auto found = sprites[i].maps.find(usage);
    if (found == sprites[i].maps.end()) return;
    const Rect area = layout.areas[i];
    for (int y = -layout.gutter; y < end_of(area.height); ++y) {
      const auto* from = found->second->row<Rgba8>(std::clamp(y, 0, area.height - 1));
      Rgba8* to = sheet.row<Rgba8>(area.y + y) + area.x;
      std::fill(to - layout.gutter, to, from[0]);
      std::fill(std::copy_n(from, area.width, to), to + end_of(area.width), from[area.width - 1]);
    }
  });
  return sheet;
}

Sprite resized(Sprite sprite, int width, int height) {
  if (sprite.width() == width && sprite.height() == height) return sprite;
  for (auto& [usage, image] : sprite.maps) {
    Image result(Format::Rgba8, width, height);
    for (int y = 0; y < height; ++y) {
      const int top = y * image->height() / height;
      for (int x = 0; x < width; ++x) {
        const int left = x * image->width() / width;
        result.row<Rgba8>(y)[x] =
            mean_of(*image, {left, top, std::max(1, (x + 1) * image->width() / width - left),
                             std::max(1, (y + 1) * image->height() / height - top)});
      }
    }
    image = std::make_shared<const Image>(std::move(result));
  }
  return sprite;
}

}  // namespace tilewright
