#pragma once
#include "compiler/colour/colour.hpp"
#include "runtime/codec/dds.hpp"

/// Block compression.
namespace tilewright {

/// 4 x 4 texels, row by row.
using TexelBlock = std::array<Rgba8, 16>;

constexpr std::size_t block_bytes(DdsFormat format) {
  return format == DdsFormat::Bc1 || format == DdsFormat::Bc4 ? 8 : 16;
}

/// Requires: Bc1 or Bc3.
void compress_block(TexelBlock texels, DdsFormat format, std::uint8_t* block);
TexelBlock expand_block(const std::uint8_t* block, DdsFormat format);

}  // namespace tilewright
