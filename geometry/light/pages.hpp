#pragma once
#include "geometry/light/baked_light.hpp"
#include "geometry/light/irradiance.hpp"
#include "geometry/light/texels.hpp"

namespace tilewright::baking {

/// Puts each patch where the layout has it, with its gutter filled from its edge.
std::vector<Lightmap> draw_pages(const LightmapLayout& layout, const Texels& texels,
                                 std::span<const Irradiance> light);

}  // namespace tilewright::baking
