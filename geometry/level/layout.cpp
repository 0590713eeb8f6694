#include "geometry/level/layout.hpp"


#include "geometry/level/build_surveyed.hpp"
#include "runtime/progress.hpp"

namespace tilewright {

std::vector<Light> lights_of(const LevelLayout& layout) {
  std::vector<Light> lights;
  for (const PlacedTile& placed : layout.tiles) {
    for (const Light& light : placed.placement.fitted(*placed.tile).effects.lights)
      lights.push_back(placed.placement.to_world(light));
  }
  return lights;
}

Model build_level(const Kit& kit, const LevelLayout& layout, const LevelOptions& options) {
  if (std::min(layout.width, layout.depth) < 1 || std::max(layout.width, layout.depth) > 1024)
    throw Error("a level has 1 to 1,024 cells a side");
  if (const std::string excess = load_of(layout).excess(); !excess.empty()) throw Error(excess);
  Survey survey = [&] {
    const Portion step(options.gameplay ? 0.4 : 0);
    return survey_level(kit, layout, options);
  }();
  return build_surveyed(kit, layout, options, std::move(survey));
}

}  // namespace tilewright
