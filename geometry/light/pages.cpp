#include "geometry/light/pages.hpp"

#include "runtime/parallel.hpp"

namespace tilewright::baking {
namespace {

/// The texel itself if it is used, or else a neighbour that is.
std::optional<std::uint32_t> nearest_used(const Texels& texels, const Patch& patch, int x, int y) {
  constexpr std::array<std::array<int, 2>, 9> kNearestFirst{
      {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
  for (const auto [across, down] : kNearestFirst) {
    const bool is_inside =
        x + across >= 0 && y + down >= 0 && x + across < patch.width() && y + down < patch.height();
    if (is_inside && texels.all[patch.at(x + across, y + down)].is_used)
      return patch.at(x + across, y + down);
  }
  return std::nullopt;
}

void draw_texel(const Irradiance& light, Lightmap& page, int x, int y) {
  const auto byte_of = [](float unit) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(unit, 0.0F, 1.0F) * 255));
  };
  const Rgb colour = light.colour().max(0);
  const Vec direction = light.direction();
  const Eigen::Array4f shares =
      light.flicker() / std::max({luminance(colour), light.flicker().sum(), 1e-20F});
  page.irradiance[static_cast<std::size_t>(y) * page.width() + x] = colour;
  for (int c = 0; c < 3; ++c) page.direction.row(y)[3 * x + c] = byte_of(direction[c] / 2 + 0.5F);
  for (int c = 0; c < 4; ++c) page.flicker.row(y)[4 * x + c] = byte_of(shares[c]);
}

}  // namespace

std::vector<Lightmap> draw_pages(const LightmapLayout& layout, const Texels& texels,
                                 std::span<const Irradiance> light) {
  std::vector<Lightmap> pages;
  for (const auto [width, height] : layout.pages) {
    pages.push_back({std::vector<Rgb>(static_cast<std::size_t>(width) * height, Rgb::Zero()),
                     Image(Format::Rgb8, width, height), Image::zeroed(Format::Rgba8, width, height)});
    std::ranges::fill(pages.back().direction.bytes(), 128);
  }
  parallel_blocks(texels.patches.size(), kInRun, [&](std::size_t first, std::size_t end) {
    for (const Patch& patch : std::span(texels.patches).subspan(first, end - first)) {
      const LightmapPlace& place = layout.place_of(patch.body);
      const Rect& area = patch.chart->area;
      for (int y = -charts::kGutter; y < area.height + charts::kGutter; ++y) {
        for (int x = -charts::kGutter; x < area.width + charts::kGutter; ++x) {
          if (const std::optional<std::uint32_t> texel = nearest_used(texels, patch, x, y))
            draw_texel(light[*texel], pages[place.page], place.area.x + area.x + x,
                       place.area.y + area.y + y);
        }
      }
    }
  });
  return pages;
}

}  // namespace tilewright::baking
