#pragma once
#include "geometry/light/texels.hpp"

namespace tilewright::baking {

/// Gives each texel that a patch's faces can read the nearest point of those faces, and the mean colours of
/// its square.
void rasterise(const RayScene& scene, const charts::MeshCharts& charts, const Patch& patch,
               std::span<Texel> texels);

}  // namespace tilewright::baking
