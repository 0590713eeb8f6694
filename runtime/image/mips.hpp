#pragma once
#include <vector>

#include "runtime/image/image.hpp"

namespace tilewright {

// The mips that `texture/1` defines, for a `.vtex`'s own files. `runtime/maps/filter.hpp` makes all others.

/// The next mip level of an Rgba8 image: half the size, rounded down, each texel the alpha-weighted mean of
/// four.
Image halve(const Image& level);

/// Level 0 as Rgba8, then each smaller level down to 1 x 1 if `mipmaps` is set.
std::vector<Image> mip_chain(const Image& image, bool mipmaps = true);

/// The bytes of an Rgba8 image in the order blue, green, red, alpha.
std::vector<std::uint8_t> to_bgra8(const Image& image);

}  // namespace tilewright
