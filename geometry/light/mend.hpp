#pragma once
#include "geometry/light/irradiance.hpp"
#include "geometry/light/texels.hpp"

namespace tilewright::baking {

/// Gives each buried texel the light of its neighbours that are not. Bilinear reading would otherwise drag
/// its darkness out from under the solid.
void mend_buried(const Texels& texels, std::span<Irradiance> light);

/// Where a smooth surface runs on from one chart into another, changes the texels on both sides by as little
/// as makes bilinear reading agree along the edge.
void mend_seams(const RayScene& scene, const Texels& texels, std::span<Irradiance> light);

}  // namespace tilewright::baking
