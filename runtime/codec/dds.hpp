#pragma once
#include "runtime/codec/png.hpp"

namespace tilewright {

/// A DDS file of R8G8B8A8 texels with a DX10 header. `levels` are Rgba8 mip levels, the largest first.
std::string encode_dds(std::span<const Image> levels, Encoding encoding);

}  // namespace tilewright
