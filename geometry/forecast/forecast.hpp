#pragma once
#include "geometry/level/layout.hpp"

/// Each throws `Error` if a sample shows that the triangles or the navigation quads will pass their limit.
/// Each is quick, and takes no sample of what cannot be near a limit.
namespace tilewright::forecast {

struct Forecast {
  double texels = 0;
  bool may_pass_triangles = false;  ///< Only tracing all of it would tell.
};

/// `texels` are those of a metre, or 0 if the light is not baked.
Forecast check_level(const Kit& kit, const LevelLayout& layout, const Agent& agent, double texels);

void check_piece(const Kit& kit, const Assembly& piece);

}  // namespace tilewright::forecast
