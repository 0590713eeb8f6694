#pragma once
#include <Eigen/Geometry>

#include "geometry/level/model.hpp"

namespace tilewright {

/// Empty if it has no vertex.
Eigen::AlignedBox3f bounds_of(const Mesh& mesh);

Eigen::Affine3f transform_of(const PropInstance& instance);

/// A copy of a prop, moved into world space.
Mesh transformed(Mesh prop, const PropInstance& instance);

WeldedMesh transformed(WeldedMesh collider, const Part& part);

/// Appends one's triangles to the other's, whatever they wear.
void append(Primitive& to, const Primitive& more);
/// The same, each to the primitive that wears its surface.
void append(Mesh& to, const Mesh& more);
void append(WeldedMesh& to, const WeldedMesh& more);

}  // namespace tilewright
