#pragma once
#include <memory>
#include <string>
#include <string_view>

#include "runtime/image/image.hpp"

namespace tilewright {

/// The longest side of an image that is read.
inline constexpr int kMaxInputSide = 8192;

/// Throws `Error` past that limit.
void check_input_size(std::uint32_t width, std::uint32_t height);

/// The bytes of a PNG file, the same at any thread count. Only `Srgb` adds a colour-space chunk.
/// Requires: a format other than F32.
std::string encode_png(const Image& image, Encoding encoding);

/// Makes a PNG file from bands of rows, so that the whole image need never be in memory.
class PngEncoder {
 public:
  PngEncoder(Format format, int width, int height, Encoding encoding);
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;
  ~PngEncoder();

  /// The file's next bytes. Those for the image's last row end it. Bands of a power of two of rows, and of
  /// 256 KiB or more, give the same bytes as one.
  std::string encode(const Image& band);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Whether a file that begins so was written by `PngEncoder`. No paint program lays its data out that way.
bool is_own_png(std::string_view start);

/// Any PNG as straight Rgba8, or Rgba16 if it has 16 bits. Colour-space chunks are ignored.
/// Throws `Error` for a damaged file, and for one that is too large before allocating for it.
Image decode_png(std::string_view file);

}  // namespace tilewright
