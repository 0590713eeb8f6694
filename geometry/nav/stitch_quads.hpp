#pragma once
#include "geometry/nav/navigation.hpp"
#include "geometry/nav/quads.hpp"

namespace tilewright::nav {

/// Triangles in which no vertex lies inside another's edge. Corners at one place that are within `near` of
/// each other in height become one.
NavMesh stitch_quads(std::span<const Quad> quads, float near);

}  // namespace tilewright::nav
