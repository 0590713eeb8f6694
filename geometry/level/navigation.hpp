#pragma once
#include "geometry/csg/shell.hpp"
#include "geometry/level/level.hpp"

namespace tilewright {

/// Where an agent's centre can stand, as one welded sheet at the height of each cell's floor, with ramps up
/// the steps that it can climb. It keeps exactly the agent's radius from walls, low ceilings and drops, along
/// both axes. A face that is no rectangle counts as the boxes round strips of it.
WeldedMesh build_navigation(const Level& level, const csg::Shell& collision, const Agent& agent);

}  // namespace tilewright
