#include "geometry/level/layout.hpp"

#include <fmt/format.h>

#include "geometry/level/build_surveyed.hpp"
#include "runtime/progress.hpp"

namespace tilewright {

void LevelLoad::add(const PlacedTile& placed) {
  const TileModel& fitted = placed.placement.fitted(*placed.tile);
  std::int64_t own_facets = fitted.facets;
  for (const PartCopy& part : fitted.parts) {
    if (!bodies_.insert(part.body.get()).second) continue;
    own_facets += part.body->facets;
    instances += part.body->instances;
  }
  instances += fitted.instances;
  facets += own_facets;
  if (own_facets > 0) facets_of_[placed.tile] += own_facets;
  effects += std::ssize(fitted.effects.attachments) + std::ssize(fitted.effects.lights) +
             2 * std::ssize(fitted.effects.emitters) +
             2 * std::ranges::count_if(fitted.parts,
                                       [](const PartCopy& part) { return !part.behaviour.is_scenery(); });
}

std::string LevelLoad::excess() const {
  if (instances > kMaxInstances)
    return "the level has more than 4 million instances of solids, props and effects";
  if (effects > kMaxEffects)
    return "the level has more than 2 million effects, markers and Parts that are not scenery";
  if (facets <= kMaxFacets) return "";
  std::map<std::string_view, std::int64_t> by_alias;
  for (const auto& [tile, count] : facets_of_) by_alias[tile->alias] += count;
  return fmt::format(
      "the level has more than 4 million facets, and '{}' brings the most",
      std::ranges::max_element(by_alias, {}, [](const auto& entry) { return entry.second; })->first);
}

LevelLoad load_of(const LevelLayout& layout) {
  LevelLoad load;
  load.effects = std::ssize(layout.entities);
  for (auto tile = layout.tiles.begin(); tile != layout.tiles.end() && !load.is_past_limit(); ++tile)
    load.add(*tile);
  return load;
}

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
