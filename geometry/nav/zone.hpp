#pragma once
#include <Eigen/Geometry>

namespace tilewright::nav {

/// An upright box, in metres, that may be there or not, as a shut gate is. The mesh runs through it, and the
/// triangles that it would block are told apart.
struct Zone {
  Eigen::Vector2d centre;       ///< X and Z.
  Eigen::Vector2d along{1, 0};  ///< The direction of its first side.
  Eigen::Vector2d half;         ///< Of each side.
  double low = 0;
  double high = 0;
};

inline constexpr int kNoZone = -1;

}  // namespace tilewright::nav
