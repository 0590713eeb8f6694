#pragma once

#include <span>
#include <vector>

#include "geometry/csg/bins.hpp"
#include "geometry/kit/tile_model.hpp"

/// Forward renderers light a mesh with a few lights and drop the rest. Smaller meshes are reached by fewer.
namespace tilewright {

inline constexpr std::size_t kLightsPerMesh = 8;

/// The regions of each bin's chunks.
using Chunks = std::vector<std::vector<csg::Box>>;

/// Divides each bin between its storeys, and then halves it at cell borders, until few enough lights reach
/// each part. A part in which every cell would still have too many stays whole. Requires: the elevations
/// rise.
Chunks divide_by_lights(const csg::Bins& bins, std::span<const Light> lights,
                        std::span<const csg::Coordinate> elevations);

/// The last of a bin's chunks that has a point, or else the first.
int chunk_at(std::span<const csg::Box> chunks, const csg::Point& point);

/// How many lights reach each cell of a grid between two heights, row by row.
std::vector<int> count_lights(int width, int height, std::span<const Light> lights,
                              std::array<double, 2> between);

}  // namespace tilewright
