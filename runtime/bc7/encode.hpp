#pragma once
#include <array>
#include <cstdint>
#include <span>

#include "compiler/colour/colour.hpp"

namespace tilewright::bc7 {

/// Writes 16 bytes for each block of 4 x 4 texels. All four channels count alike. A block of one colour comes
/// out exact, and so does alpha that is only 0 and 255.
void encode(std::span<const std::array<Rgba8, 16>> blocks, std::uint8_t* bytes);

}  // namespace tilewright::bc7
