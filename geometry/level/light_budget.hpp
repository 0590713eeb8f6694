#pragma once

#include <span>
#include <vector>

#include "geometry/csg/bins.hpp"
#include "geometry/kit/tile_model.hpp"

/// Forward renderers light a mesh with a few lights and drop the rest. Smaller meshes are reached by fewer.
namespace tilewright {

inline constexpr std::size_t kLightsPerMesh = 8;

/// The lights that may reach each bin.
std::vector<std::vector<const Light*>> bin_lights(const csg::Bins& bins, std::span<const Light> lights);

/// Halves a region at cell borders until few enough lights reach each part. A part in which every cell would
/// still have too many stays whole.
std::vector<csg::Box> divide_by_lights(const csg::Box& region, std::vector<const Light*> lights);

/// How many lights reach each cell of a grid, row by row.
std::vector<int> count_lights(int width, int height, std::span<const Light> lights);

}  // namespace tilewright
