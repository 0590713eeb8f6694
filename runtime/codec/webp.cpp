// WebP's lossy coding keeps colour at half the size, which would mix the channels of a normal or a packed
// map. So those are rounded here, and then coded without loss.
#include "runtime/codec/webp.hpp"

#include <webp/encode.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <unordered_set>

#include "compiler/colour/colour.hpp"
#include "grammar/diagnostic.hpp"
#include "runtime/codec/bytes.hpp"

namespace tilewright {
namespace {

using namespace std::string_view_literals;

/// A chunk that readers skip, at the end of the file.
constexpr std::string_view kWebpSignature = "TWRT\0\0\0\0"sv;

bool is_pixel_art(const Image& image) {
  if (image.texels().size() <= std::size_t{128} * 128) return true;
  std::unordered_set<std::uint32_t> colours;
  return std::ranges::all_of(image.texels(), [&colours](Rgba8 texel) {
    colours.insert(std::bit_cast<std::uint32_t>(texel));
    return colours.size() <= 256;
  });
}

/// Rough ground hides a coarse step. Each step is a multiple of the finer ones, so all share their levels.
int step_for(const Image& image, Rect area) {
  int rough = 0;
  int uneven = 0;
  for (int y = area.y; y < area.y + area.height; ++y) {
    const auto* row = image.row<Rgba8>(y);
    const auto* above = image.row<Rgba8>(std::max(y - 1, 0));
    for (int x = area.x; x < area.x + area.width; ++x) {
      int difference = 0;
      for (std::size_t c = 0; c < 4; ++c)
        difference = std::max({difference, std::abs(row[x][c] - row[std::max(x - 1, 0)][c]),
                               std::abs(row[x][c] - above[x][c])});
      rough += difference >= 3 ? 1 : 0;
      uneven += difference >= 2 ? 1 : 0;
    }
  }
  const int half = area.width * area.height / 2;
  return rough > half ? 12 : uneven > half ? 4 : 2;
}

Image rounded_where_rough(const Image& image) {
  constexpr int kSide = 16;
  Image result = image.copy();
  for (int top = 0; top < image.height(); top += kSide) {
    for (int left = 0; left < image.width(); left += kSide) {
      const Rect area{left, top, std::min(kSide, image.width() - left),
                      std::min(kSide, image.height() - top)};
      const int step = step_for(image, area);
      for (int y = top; y < top + area.height; ++y) {
        for (std::uint8_t& value :
             std::span(result.row(y) + std::ptrdiff_t{4} * left, std::size_t{4} * area.width)) {
          // 132 is a multiple of each step, and keeps the quotient above 0.
          const int level = (value - 128 + 132 + step / 2) / step * step - 132 + 128;
          if (value != 0 && value != 255) value = static_cast<std::uint8_t>(std::clamp(level, 0, 255));
        }
      }
    }
  }
  return result;
}

}  // namespace

std::string encode_webp(const Image& image, Encoding encoding, bool may_lose) {
  if (std::max(image.width(), image.height()) > kMaxWebpSide)
    throw Error("a WebP file holds at most 16,383 pixels a side");
  Image texels = image.to_rgba8();
  const bool loses = may_lose && !is_pixel_art(texels);
  const bool is_photograph = loses && encoding == Encoding::Srgb;
  if (loses && !is_photograph) texels = rounded_where_rough(texels);

  WebPConfig config;
  WebPPicture picture;
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0)
    throw Error("libwebp is of another version");
  config.lossless = is_photograph ? 0 : 1;
  config.quality = is_photograph ? 85 : 30;  // without loss, it is the effort
  config.method = 2;
  config.use_sharp_yuv = 1;
  config.exact = 1;  // Clear texels keep their colour.
  std::string file;
  picture.use_argb = 1;
  picture.width = image.width();
  picture.height = image.height();
  picture.custom_ptr = &file;
  picture.writer = [](const std::uint8_t* bytes, std::size_t count, const WebPPicture* from) {
    static_cast<std::string*>(from->custom_ptr)->append(reinterpret_cast<const char*>(bytes), count);
    return 1;
  };
  const bool is_done =
      WebPPictureImportRGBA(&picture, texels.row(0), static_cast<int>(texels.row_bytes())) != 0 &&
      WebPEncode(&config, &picture) != 0;
  WebPPictureFree(&picture);
  if (!is_done) throw Error("libwebp could not encode an image; it may be too large");
  file += kWebpSignature;
  return file.replace(4, 4, Bytes().u32(file.size() - 8).data);
}

bool is_webp(std::string_view file) {
  return file.starts_with("RIFF") && file.size() >= 12 && file.substr(8, 4) == "WEBP";
}

bool is_own_webp(std::string_view file) { return is_webp(file) && file.ends_with(kWebpSignature); }

}  // namespace tilewright
