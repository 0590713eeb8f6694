#pragma once
#include <span>

#include "geometry/csg/face.hpp"

namespace tilewright::csg {

/// Takes out the triangles that have no area, and then the points and faces that are left with none. Where
/// one lay along a line, its neighbours are split at its corners, so a closed surface stays closed.
void remove_flat_triangles(std::span<std::vector<PlanarFace>> regions);

}  // namespace tilewright::csg
