#pragma once
#include "geometry/light/baked_light.hpp"
#include "geometry/light/gather.hpp"
#include "geometry/light/sources.hpp"

namespace tilewright::baking {

/// One in each cubic metre of air above a floor, and one in the middle of each Part that moves. They have
/// their walls, but no light yet. Throws `Error` past the limit.
std::vector<Probe> place_probes(const Model& level, const RayScene& scene, const Texels& texels);

void light_probes(std::span<Probe> probes, const LitScene& scene, const LightSources& sources,
                  std::uint32_t rays);

}  // namespace tilewright::baking

namespace tilewright {

/// The middle of a body's bounds, where a Part reads the probes.
Vec middle_of(const SceneBody& body);

}  // namespace tilewright
