#include <algorithm>

#include "runtime/atlas/atlas.hpp"
#include "runtime/maps/alpha.hpp"
#include "runtime/maps/filter.hpp"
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
    Image picture = found->second->copy();
    if (usage == Usage::BaseColor) bleed(picture, Wrap::Clamp);
    for (int y = -layout.gutter; y < end_of(area.height); ++y) {
      const auto* from = picture.row<Rgba8>(std::clamp(y, 0, area.height - 1));
      Rgba8* to = sheet.row<Rgba8>(area.y + y) + area.x;
      std::fill(to - layout.gutter, to, from[0]);
      std::fill(std::copy_n(from, area.width, to), to + end_of(area.width), from[area.width - 1]);
    }
  });
  return sheet;
}

Sprite resized(Sprite sprite, int width, int height) {
  if (sprite.width() == width && sprite.height() == height) return sprite;
  const Maps source = sprite.maps;
  for (auto& [usage, image] : sprite.maps)
    image = std::make_shared<const Image>(resampled(source, usage, width, height));
  return sprite;
}

}  // namespace tilewright
