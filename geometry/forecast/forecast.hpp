#pragma once
#include "geometry/forecast/regions.hpp"
#include "geometry/level/layout.hpp"

/// Each throws `Error` if a sample shows that the triangles, the navigation quads or the lightmaps' texels
/// will pass their limit. Each is quick, and takes no sample of what cannot be near a limit.
namespace tilewright::forecast {

/// What is to be foretold besides the triangles.
struct Wanted {
  std::optional<Agent> agent;  ///< Of the navigation mesh.
  double texels = 0;           ///< Of a metre, if the light is baked.
};

/// What the limits were judged by. Each number is 0 if it was not wanted, or no sample was needed.
struct Forecast {
  double triangles = 0;
  double quads = 0;
  double texels = 0;
  bool may_pass_triangles = false;  ///< Only tracing all of them would tell.
};

Forecast check_level(const Kit& kit, const LevelLayout& layout, const Wanted& wanted);

/// What brings solids to a level, in place of its layout's tiles.
struct Bringers {
  std::vector<Item> items;
  std::function<void(std::size_t item, Assembly& assembly)> place;
  std::size_t few = 1;           ///< So many are placed sooner than they are sorted.
  double faces_if_crossing = 0;  ///< What their solids might add by cutting each other.
};

Forecast check_level(const Kit& kit, const LevelLayout& layout, Bringers bringers, Wanted wanted);

void check_piece(const Kit& kit, const Assembly& piece);

}  // namespace tilewright::forecast
