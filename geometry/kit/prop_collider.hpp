#pragma once
#include "compiler/world/solid_spec.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

/// What stands for a prop, in its own coordinates. Requires: `collision` is not `None`.
WeldedMesh collider_of(const Mesh& prop, Collision collision);

}  // namespace tilewright
