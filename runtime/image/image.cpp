#include "runtime/image/image.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

namespace tilewright {

Image::Image(Format format, int width, int height)
    : format_(format), width_(width), height_(height), buffer_(row_bytes() * height) {}

Image Image::zeroed(Format format, int width, int height) {
  Image image(format, width, height);
  std::ranges::fill(image.bytes(), 0);
  return image;
}

std::array<std::uint8_t, 4> Image::rgba(int x, int y) const {
  const int channels = channels_of(format_);
  const auto channel = [&](int c) {
    const int index = x * channels + std::min(c, channels - 1);
    if (format_ == Format::F32) {
      return static_cast<std::uint8_t>(
          (static_cast<int>(std::clamp(row<float>(y)[index], 0.0F, 1.0F) * 510) + 1) / 2);
    }
    const bool wide = texel_bytes(format_) > channels;
    return wide ? static_cast<std::uint8_t>((row<std::uint16_t>(y)[index] + 128) / 257) : row(y)[index];
  };
  return {channel(0), channel(1), channel(2), channels == 4 ? channel(3) : std::uint8_t{255}};
}

Image Image::crop(Rect area) const {
  assert(area.x + area.width <= width_ && area.y + area.height <= height_);
  Image result(format_, area.width, area.height);
  const std::size_t left = static_cast<std::size_t>(area.x) * texel_bytes(format_);
  for (int y = 0; y < area.height; ++y)
    std::memcpy(result.row(y), row(area.y + y) + left, result.row_bytes());
  return result;
}

Image Image::to_rgba8() const {
  if (format_ == Format::Rgba8) return copy();
  Image result(Format::Rgba8, width_, height_);
  for (int y = 0; y < height_; ++y) {
    auto* texels = result.row<std::array<std::uint8_t, 4>>(y);
    if (format_ == Format::Rgb8) {
      const auto* colours = row<std::array<std::uint8_t, 3>>(y);
      for (int x = 0, end = width_; x < end; ++x)
        texels[x] = {colours[x][0], colours[x][1], colours[x][2], 255};
    } else {
      for (int x = 0; x < width_; ++x) texels[x] = rgba(x, y);
    }
  }
  return result;
}

void Image::paste(const Image& source, int x, int y) {
  assert(source.format_ == format_ && x + source.width_ <= width_ && y + source.height_ <= height_);
  const std::size_t left = static_cast<std::size_t>(x) * texel_bytes(format_);
  for (int line = 0; line < source.height_; ++line) {
    std::memcpy(row(y + line) + left, source.row(line), source.row_bytes());
  }
}

bool Image::operator==(const Image& other) const {
  return format_ == other.format_ && width_ == other.width_ && std::ranges::equal(bytes(), other.bytes());
}

}  // namespace tilewright
