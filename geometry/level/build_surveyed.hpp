#pragma once
#include "geometry/level/survey.hpp"

namespace tilewright {

/// Meshes a level, and gives the model what the survey found.
/// Requires: the survey is of this layout, with these chunks and this agent.
Model build_surveyed(const Kit& kit, const LevelLayout& layout, const LevelOptions& options, Survey survey);

}  // namespace tilewright
