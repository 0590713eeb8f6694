#pragma once
#include "geometry/level/survey.hpp"

namespace tilewright {

/// Meshes a level, and gives the model what the survey found.
/// Requires: the survey is of this layout, with these chunks and this agent.
Model build_surveyed(const Kit& kit, const LevelLayout& layout, const LevelOptions& options, Survey survey);

/// Throws as `build_surveyed` would for a limit. It is quick for a level that cannot be near one.
void check_drawn_limits(const Kit& kit, const LevelLayout& layout, const LevelOptions& options,
                        const Survey& survey);

}  // namespace tilewright
