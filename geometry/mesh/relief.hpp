#pragma once
#include <memory>

#include "geometry/mesh/from_patches.hpp"
#include "runtime/image/image.hpp"

namespace tilewright {

/// The patches, cut along a grid with this many lines to the metre.
std::vector<csg::Patch> split_into_grid(std::span<const csg::Patch> patches, int lines);

/// Those patches as one displaced, simplified surface. Its mean height lies in their plane and its rim does
/// not move, so the piece stays closed and meets its neighbours. Vertex normals stay flat, because the normal
/// map already holds the slopes.
Primitive mesh_relief(std::span<const csg::Patch> grid, const csg::Stitcher& stitcher, const Mapping& mapping,
                      const Relief& relief);

}  // namespace tilewright
