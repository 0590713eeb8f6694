#pragma once
#include <optional>

#include "runtime/codec/blocks.hpp"

namespace tilewright {

/// A DDS file with a DX10 header. `levels` are Rgba8 mip levels, the largest first.
std::string encode_dds(std::span<const Image> levels, Encoding encoding, GpuFormat format = GpuFormat::Plain);

/// What comes before the levels in such a file.
std::string dds_header(const GpuTexture& texture);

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

/// Level 0 as Rgba8. Throws `Error` for a damaged or oversized file, and for a format that is no `GpuFormat`.
Image decode_dds(std::string_view file);

}  // namespace tilewright
