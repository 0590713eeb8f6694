#pragma once
#include <optional>

#include "runtime/codec/png.hpp"

namespace tilewright {

/// DXGI's numbers for the linear formats. The sRGB twin of each of the first four is the next number.
enum class DdsFormat : std::uint8_t { Plain = 28, Bc1 = 71, Bc2 = 74, Bc3 = 77, Bc4 = 80, Bc5 = 83 };

/// A DDS file with a DX10 header. `levels` are Rgba8 mip levels, the largest first. BC1 keeps alpha as a
/// cutout. Requires: Plain, which is R8G8B8A8, or Bc1 or Bc3 with sides that are multiples of 4.
std::string encode_dds(std::span<const Image> levels, Encoding encoding, DdsFormat format = DdsFormat::Plain);

/// What comes before the texels in such a file.
std::string dds_header(int width, int height, int levels, Encoding encoding,
                       DdsFormat format = DdsFormat::Plain);

/// Whether a file that begins so has one of those headers, bit for bit. Other tools sign theirs or set other
/// flags.
bool is_own_dds(std::string_view start);

struct DdsHeader {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t format = 0;  ///< DXGI's number; 0 for an unknown FourCC.
  bool extended = false;     ///< It has a DX10 header.
};

/// Nothing if the file is no DDS.
std::optional<DdsHeader> read_dds_header(std::string_view file);

/// Level 0 as Rgba8. Throws `Error` for a damaged or oversized file, and for a format that is no `DdsFormat`.
Image decode_dds(std::string_view file);

}  // namespace tilewright
