#include "geometry/level/reachability.hpp"

#include <algorithm>

namespace tilewright {
namespace {

int largest_island(const WeldedMesh& mesh, std::span<const int> islands) {
  const int count = islands.empty() ? 0 : std::ranges::max(islands) + 1;
  if (count <= 1) return 0;
  std::vector<double> areas(count);
  for (std::size_t triangle = 0; triangle < islands.size(); ++triangle) {
    const nav::Corners corners = nav::corners_of(mesh, triangle);
    areas[islands[triangle]] += (corners[1] - corners[0]).cross(corners[2] - corners[0]).norm() / 2;
  }
  return static_cast<int>(std::ranges::max_element(areas) - areas.begin());
}

}  // namespace

Reachability reachability_of(const LevelLayout& layout, const Survey& survey) {
  const nav::NavGraph graph(survey.navigation);
  Reachability found{.triangle_islands = graph.islands()};
  for (std::size_t i = 0; i < layout.entities.size(); ++i) {
    const int triangle = foothold_of(layout.entities[i], survey.markers[i], graph);
    const bool is_on_mesh = triangle != nav::NavGraph::kNone;
    found.entity_islands.push_back(is_on_mesh ? found.triangle_islands[triangle] : Reachability::kOffMesh);
    if (!found.start && is_on_mesh && layout.entities[i].must_be_reachable) found.start = i;
  }
  found.home = found.start ? found.entity_islands[*found.start]
                           : largest_island(survey.navigation, found.triangle_islands);
  return found;
}

Vector3 centroid_of(const nav::Corners& corners) {
  return rounded((corners[0] + corners[1] + corners[2]) / 3);
}

}  // namespace tilewright
