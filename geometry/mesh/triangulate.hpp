#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace tilewright {

using Triangle = std::array<std::uint32_t, 3>;

/// Along a polygon's normal, and as long as its area is large. The polygon need not be flat or convex.
Eigen::Vector3d area_vector(std::span<const Eigen::Vector3d> corners);

/// Divides a polygon of n corners into n - 2 triangles that wind as it does, by clipping ears. It may be
/// concave, have corners in a line, and reach a hole through a doubled edge. One that crosses itself is still
/// divided.
std::vector<Triangle> triangulate(std::span<const Eigen::Vector3d> corners);

}  // namespace tilewright
