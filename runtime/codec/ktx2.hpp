#pragma once
#include "runtime/codec/blocks.hpp"

namespace tilewright {

/// What comes before the levels of a KTX2 file. They follow with no padding, the smallest first.
/// Requires: not Bc2 or Bc3.
std::string ktx2_header(const GpuTexture& texture);

/// Whether a file that begins so names us as its writer.
bool is_own_ktx2(std::string_view start);

}  // namespace tilewright
