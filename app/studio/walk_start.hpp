#pragma once
#include "geometry/level/model.hpp"

namespace tilewright::app::studio {

/// Where a walk starts: at the level's first marker, or else in its first open cell. If a person has no room
/// there, it is the nearest place on the navigation mesh that is clear of props.
Marker walk_start(const Model& level);

}  // namespace tilewright::app::studio
