#pragma once
#include <functional>
#include <string>

#include "compiler/world/solid_spec.hpp"

namespace tilewright {

/// Bytes that are equal for two solids just if those, each in its frame, give the same shape and wear the
/// same. `number_of` tells the surfaces apart.
std::string solid_key(const SolidSpec& solid, const Eigen::Affine3d& frame,
                      const std::function<int(const SurfaceRef&)>& number_of);

}  // namespace tilewright
