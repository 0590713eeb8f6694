#pragma once
#include <cstdint>

#include "runtime/image/image.hpp"

namespace tilewright {

Alpha alpha_of(const Image& colour);

/// Gives each wholly clear texel of an Rgba8 image the colour of the nearest that show. A sampler that blends
/// texels, or makes mips, would otherwise pull whatever lies there into the edge, which is often black.
/// Returns whether any texel changed.
bool bleed(Image& colour, Wrap wrap);

}  // namespace tilewright
