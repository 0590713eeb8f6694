#include "geometry/map/check_walks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "grammar/text.hpp"

namespace tilewright {
namespace {

/// Warns of each island with no entity on it, but for the home, whose first triangle lies on a cell's floor.
void check_floors(const Survey& survey, const Reachability& reach, const FloorLocator& floor_at,
                  Diagnostics& diagnostics) {
  constexpr int kMostSaid = 20;
  int said = 0;
  int next_island = 0;
  for (std::size_t triangle = 0; triangle < reach.triangle_islands.size() && said < kMostSaid; ++triangle) {
    const int island = reach.triangle_islands[triangle];
    if (island != next_island) continue;
    ++next_island;
    if (island == reach.home || std::ranges::count(reach.entity_islands, island) != 0) continue;
    if (const std::optional<Span> where =
            floor_at(centroid_of(nav::corners_of(survey.navigation, triangle)))) {
      diagnostics.report(Code::Unreachable, *where,
                         "this floor cannot be walked to from the rest of the level");
      ++said;
    }
  }
}

}  // namespace

void check_walks(const LevelLayout& layout, const Survey& survey, const Reachability& reach,
                 const FloorLocator& floor_at, Span map, Diagnostics& diagnostics) {
  for (std::size_t i = 0; i < layout.entities.size(); ++i) {
    const Entity& entity = layout.entities[i];
    if (!entity.must_be_reachable) continue;
    if (reach.entity_islands[i] == Reachability::kOffMesh) {
      diagnostics.report(
          Code::Unreachable, entity.where,
          fmt::format("the marker '{}' is off the navigation mesh: there is no room to stand there",
                      printable(entity.marker.name)));
    } else if (reach.entity_islands[i] != reach.home) {
      diagnostics.report(
          Code::Unreachable, entity.where,
          fmt::format("the marker '{}' cannot be reached from the first, '{}' at {}",
                      printable(entity.marker.name), printable(layout.entities[*reach.start].marker.name),
                      fmt::join(survey.markers[*reach.start].position, ", ")));
    }
  }
  if (layout.entities.empty() && reach.triangle_islands.empty())
    diagnostics.report(Code::Unreachable, map,
                       "the level has no room to stand anywhere, so its navigation mesh is empty");
  if (layout.entities.size() < 2) check_floors(survey, reach, floor_at, diagnostics);
}

}  // namespace tilewright
