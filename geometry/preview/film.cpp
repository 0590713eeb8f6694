#include "geometry/preview/film.hpp"

#include "runtime/filters/filters.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

/// Three passes of a 5 x 5 kernel with growing gaps, which never reach across to another plane.
std::vector<Rgb> smoothed_ambient(std::span<const Exposure> pixels, int width, int height) {
  std::vector<Rgb> ambient;
  ambient.reserve(pixels.size());
  for (const Exposure& pixel : pixels) ambient.push_back(pixel.light.ambient);
  if (std::ranges::all_of(ambient, [](const Rgb& light) { return light.isZero(0); })) return ambient;
  for (const int gap : {1, 2, 3}) {
    const std::vector<Rgb> before = ambient;
    parallel_for(height, [&](std::size_t row) {
      for (int x = 0; x < width; ++x) {
        const Exposure& centre = pixels[row * width + x];
        Rgb sum = before[row * width + x] * 1e-3F;
        float total = 1e-3F;
        for (int tap = 0; tap < 25; ++tap) {
          const std::size_t y = std::clamp(static_cast<int>(row) + (tap / 5 - 2) * gap, 0, height - 1);
          const std::size_t at = y * width + std::clamp(x + (tap % 5 - 2) * gap, 0, width - 1);
          if (pixels[at].normal.dot(centre.normal) < 0.9F ||
              std::abs(pixels[at].offset - centre.offset) > 0.03F)
            continue;
          const auto weight = static_cast<float>((3 - std::abs(tap / 5 - 2)) * (3 - std::abs(tap % 5 - 2)));
          sum += before[at] * weight;
          total += weight;
        }
        ambient[row * width + x] = sum / total;
      }
    });
  }
  return ambient;
}

/// Leaves mid-tones alone, so that base colours read true, and rolls highlights off towards white.
Rgb tone_mapped(const Rgb& colour) {
  constexpr float kKnee = 0.55F;
  const float peak = colour.maxCoeff();
  if (peak <= kKnee) return colour;
  const float mapped = 1 - (1 - kKnee) * (1 - kKnee) / (peak + 1 - 2 * kKnee);
  const float wash = 1 - 1 / (0.14F * (peak - mapped) + 1);
  return colour * (mapped / peak) * (1 - wash) + mapped * wash;
}

std::uint8_t encoded(float linear) { return to_byte(linear_to_srgb(linear)); }

}  // namespace

Image develop(std::span<const Exposure> pixels, int width, int height, float exposure, bool glare) {
  std::vector<Rgb> colours = smoothed_ambient(pixels, width, height);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const Rgb colour = (pixels[i].light.direct + pixels[i].light.diffuse * colours[i]) * exposure;
    colours[i] = colour.isFinite().select(colour, 0);
  }
  for (int c = 0; glare && c < 3; ++c) {
    Image excess(Format::F32, width, height);
    for (std::size_t i = 0; i < colours.size(); ++i)
      excess.row<float>(0)[i] = std::clamp(colours[i][c] - 0.9F, 0.0F, 6.0F);
    const Image halo = gaussian_blur(excess, height / 70.0, height / 70.0, Wrap::Clamp);
    for (std::size_t i = 0; i < colours.size(); ++i)
      colours[i][c] += 0.22F * std::max(0.0F, halo.row<float>(0)[i]);
  }
  Image picture(Format::Rgb8, width, height);
  parallel_for(height, [&](std::size_t y) {
    std::uint8_t* to = picture.row(static_cast<int>(y));
    for (const Rgb& colour : std::span(colours).subspan(y * width, width)) {
      for (const float channel : tone_mapped(colour)) *to++ = encoded(channel);
    }
  });
  return picture;
}

}  // namespace tilewright
