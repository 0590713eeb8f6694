#pragma once

#include "geometry/mesh/from_faces.hpp"
#include "runtime/image/image.hpp"

namespace tilewright {

/// Where a grid with this many lines to the metre crosses an area, along each axis. Throws `Error` if that
/// makes more than a million squares.
std::array<std::vector<csg::Coordinate>, 3> grid_lines(const csg::Box& area, int lines);

/// The patches, cut along that grid.
std::vector<csg::Patch> split_into_grid(std::span<const csg::Patch> patches, int lines);

/// Faces of one plane, cut along the grid, as one displaced, simplified surface. Its mean height lies in
/// their plane and its rim does not move, so the piece stays closed and meets its neighbours. Vertex normals
/// stay flat, because the normal map already holds the slopes.
Primitive mesh_relief(std::span<const csg::PlanarFace> grid, int steps_per_metre, const Mapping& mapping,
                      const Relief& relief);

}  // namespace tilewright
