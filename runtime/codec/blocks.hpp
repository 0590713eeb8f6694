#pragma once
#include <string>
#include <string_view>

#include "runtime/image/image.hpp"

/// Texels as a graphics card holds them: plain, or compressed in blocks of 4 x 4.
namespace tilewright {

/// DXGI's numbers for the linear formats. `Plain` is R8G8B8A8.
enum class GpuFormat : std::uint8_t {
  Plain = 28,
  Bc1 = 71,
  Bc2 = 74,
  Bc3 = 77,
  Bc4 = 80,
  Bc5 = 83,
  Bc7 = 98
};

/// Its DXGI number is then the next one.
constexpr bool has_srgb_twin(GpuFormat format) {
  return format != GpuFormat::Bc4 && format != GpuFormat::Bc5;
}

/// Of a block, or of a plain texel.
constexpr std::size_t block_bytes(GpuFormat format) {
  if (format == GpuFormat::Plain) return 4;
  return format == GpuFormat::Bc1 || format == GpuFormat::Bc4 ? 8 : 16;
}

/// What a container says of the texture in it.
struct GpuTexture {
  int width = 0;
  int height = 0;
  int levels = 1;
  GpuFormat format = GpuFormat::Plain;
  Encoding encoding = Encoding::Linear;

  [[nodiscard]] std::size_t bytes_of(int level) const;
};

/// An Rgba8 image of any size in this format. BC1 keeps alpha as a cut-out, BC4 keeps red, and BC5 red and
/// green. Requires: not Bc2.
std::string compress(const Image& image, GpuFormat format);

/// Level 0 as Rgba8. BC4 gives grey. Requires: all its bytes.
Image expand(std::string_view bytes, const GpuTexture& texture);

}  // namespace tilewright
