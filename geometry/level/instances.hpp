#pragma once
#include <Eigen/Geometry>

#include "geometry/level/model.hpp"

namespace tilewright {

Eigen::Affine3f transform_of(const PropInstance& instance);

/// A copy of a prop, moved into world space.
Mesh transformed(Mesh prop, const PropInstance& instance);

}  // namespace tilewright
