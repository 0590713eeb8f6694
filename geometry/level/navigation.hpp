#pragma once
#include "geometry/csg/bins.hpp"
#include "geometry/level/level.hpp"

namespace tilewright {

/// Where an agent's centre can stand, as one welded sheet at the height of each cell's floor, with ramps up
/// the steps that it can climb. It keeps exactly the agent's radius from walls, low ceilings and drops, along
/// both axes. `outline` is the level's boundary in each bin.
WeldedMesh build_navigation(const Level& level, const csg::Bins& bins,
                            std::span<const std::vector<csg::Patch>> outline, const Agent& agent);

}  // namespace tilewright
