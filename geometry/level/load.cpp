// What a level's placements add up to, and how a sample shows early that this will pass a limit.
#include <fmt/format.h>

#include "geometry/estimate.hpp"
#include "geometry/level/layout.hpp"

namespace tilewright {

void LevelLoad::add(const PlacedTile& placed) {
  const TileModel& fitted = placed.placement.fitted(*placed.tile);
  std::int64_t own_facets = fitted.facets;
  for (const PartCopy& part : fitted.parts) {
    // Copies share a body, so a sample does not tell how many bodies there are.
    if (is_sample_ || !bodies_.insert(part.body.get()).second) continue;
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

  if (!sites || is_past_limit() || std::max(instances, facets) < next_look_) return;
  next_look_ = 4 * std::max(instances, facets);
  foresee(sites());
}

void LevelLoad::foresee(const Sites& all) {
  const auto count = static_cast<double>(all.count);
  for (const std::size_t draws : {16, 128, 1024, 8192}) {
    if (all.count < 2 * draws) return;
    LevelLoad sample;
    sample.is_sample_ = true;
    Estimate all_instances;
    Estimate all_facets;
    for (const double draw : spread_draws(draws)) {
      all.add(static_cast<std::size_t>(draw * count), sample);
      all_instances.add(static_cast<double>(std::exchange(sample.instances, 0)) * count);
      all_facets.add(static_cast<double>(std::exchange(sample.facets, 0)) * count);
    }
    if (all_instances.least() >= kMaxInstances + 1) {
      instances = static_cast<std::int64_t>(all_instances.least());
    } else if (all_facets.least() >= kMaxFacets + 1) {
      facets = static_cast<std::int64_t>(all_facets.least());
      facets_of_ = std::move(sample.facets_of_);
    }
    const bool is_near = 2 * all_instances.likely() > kMaxInstances || 2 * all_facets.likely() > kMaxFacets;
    if (is_past_limit() || (draws > 100 && !is_near)) return;
  }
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

}  // namespace tilewright
