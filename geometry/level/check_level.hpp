#pragma once

#include <functional>

#include "geometry/level/level.hpp"

namespace tilewright {

/// Warns of what a level cannot show: a Fixture without its host, and, with `limits_lights`, cells that too
/// many lights reach. Each fault is reported once, at the place that `locate` gives for its first cell.
void check_level(const Level& level, bool limits_lights,
                 const std::function<Span(int column, int row)>& locate, Diagnostics& diagnostics);

}  // namespace tilewright
