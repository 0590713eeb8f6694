#pragma once
#include "geometry/level/survey.hpp"

namespace tilewright {

/// A whole survey, which leaves out each optional tile that would cover an entity, and the fewest that would
/// cut the way to one.
Survey survey_with_optional_tiles(const Kit& kit, const LevelLayout& layout, const LevelOptions& options);

}  // namespace tilewright
