#pragma once
#include "geometry/charts/unwrap.hpp"
#include "geometry/light/baked_light.hpp"

namespace tilewright {

/// Bakes a level that `unwrap_level` gave these charts. `images` has frame 0 of each of its surfaces. The
/// result is the same at any thread count, though not on every make of processor. Throws `Error` past a
/// limit. Requires: the quality is not `Off`.
BakedLight bake_light(const Model& level, const charts::ModelCharts& charts, std::span<const Maps> images,
                      LightQuality quality);

}  // namespace tilewright
