#pragma once
#include "compiler/compilation.hpp"
#include "runtime/image/image.hpp"

namespace tilewright {

/// A `.vmap`'s Rgba8 picture. `frames` holds, as Rgba8, the frame that each terrain shows.
Image draw_map(const TerrainSet& set, std::span<const Image> frames);

}  // namespace tilewright
