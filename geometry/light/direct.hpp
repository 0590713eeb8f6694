#pragma once
#include "geometry/light/irradiance.hpp"
#include "geometry/light/sources.hpp"
#include "geometry/light/texels.hpp"

namespace tilewright::baking {

struct ShadowRays {
  std::uint32_t first;    ///< From each texel to each source.
  std::uint32_t at_edge;  ///< In all, where those of a texel and its neighbours disagree.
};

/// What the lights and the sun give each texel. The strength is exact at the texel's point, and the shadow is
/// a mean over the texel and the source.
std::vector<Irradiance> direct_light(const RayScene& scene, const LightSources& sources, const Texels& texels,
                                     ShadowRays rays);

}  // namespace tilewright::baking
