#include "geometry/map/check_walks.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>

#include "grammar/text.hpp"

namespace tilewright {
namespace {

using nav::NavGraph;

/// For each island that has any, its area on the floors of cells and the first such place.
struct IslandFloor {
  double area = 0;
  Vector3 point{};
};

void check_floors(const NavGraph& graph, std::span<const int> islands, std::optional<int> start,
                  const std::set<int>& exempt, const FloorLocator& floor_at, Diagnostics& diagnostics) {
  constexpr int kMostSaid = 20;
  std::vector<IslandFloor> floors(std::ranges::max(islands) + 1);
  for (int triangle = 0; triangle < graph.size() && floors.size() > 1; ++triangle) {
    const nav::Corners corners = graph.corners_of(triangle);
    IslandFloor& floor = floors[islands[triangle]];
    if (floor.area == 0) floor.point = rounded((corners[0] + corners[1] + corners[2]) / 3);
    floor.area += (corners[1] - corners[0]).cross(corners[2] - corners[0]).norm() / 2;
  }
  if (!start) start = std::ranges::max_element(floors, {}, &IslandFloor::area) - floors.begin();
  for (int island = 0, said = 0; island < std::ssize(floors) && said < kMostSaid; ++island) {
    if (island == start || exempt.contains(island)) continue;
    if (const std::optional<Span> where = floor_at(floors[island].point)) {
      diagnostics.report(Code::Unreachable, *where,
                         "this floor cannot be walked to from the rest of the level");
      ++said;
    }
  }
}

}  // namespace

void check_walks(const LevelLayout& layout, const Survey& survey, const FloorLocator& floor_at, Span map,
                 Diagnostics& diagnostics) {
  const NavGraph graph(survey.navigation);
  const std::vector<int> islands = graph.islands();
  std::optional<std::size_t> first;
  std::optional<int> start;
  std::set<int> exempt;
  for (std::size_t i = 0; i < layout.entities.size(); ++i) {
    const Entity& entity = layout.entities[i];
    const int triangle = foothold_of(entity, survey.markers[i], graph);
    if (!entity.must_be_reachable) {
      if (triangle != NavGraph::kNone) exempt.insert(islands[triangle]);
    } else if (triangle == NavGraph::kNone) {
      diagnostics.report(
          Code::Unreachable, entity.where,
          fmt::format("the marker '{}' is off the navigation mesh: there is no room to stand there",
                      printable(entity.marker.name)));
    } else if (!first) {
      first = i;
      start = islands[triangle];
    } else if (islands[triangle] != start) {
      diagnostics.report(
          Code::Unreachable, entity.where,
          fmt::format("the marker '{}' cannot be reached from the first, '{}' at {}",
                      printable(entity.marker.name), printable(layout.entities[*first].marker.name),
                      fmt::join(survey.markers[*first].position, ", ")));
    }
  }
  if (layout.entities.empty() && islands.empty())
    diagnostics.report(Code::Unreachable, map,
                       "the level has no room to stand anywhere, so its navigation mesh is empty");
  if (layout.entities.size() < 2 && !islands.empty())
    check_floors(graph, islands, start, exempt, floor_at, diagnostics);
}

}  // namespace tilewright
