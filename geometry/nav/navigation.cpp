#include "geometry/nav/navigation.hpp"

#include "geometry/nav/stitch_quads.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::nav {

NavMesh build_navigation(const Ground& ground, std::span<const Zone> zones) {
  const Agent& agent = ground.agent();
  std::vector<std::vector<int>> near(ground.squares());
  for (int zone = 0; zone < std::ssize(zones); ++zone)
    ground.for_each_square(reach_of(zones[zone], agent), [&](std::size_t square) { near[square].push_back(zone); });

  std::vector<std::vector<Quad>> of_square(ground.squares());
  parallel_workers(ground.squares(), [&](Tickets& tickets) {
    Footings footings(ground, zones);
    while (const std::optional<std::size_t> square = tickets.next()) {
      footings.find(*square, near[*square]);
      of_square[*square] = merge_footings(footings);
    }
  });
  std::vector<Quad> quads;
  for (const std::vector<Quad>& some : of_square) quads.insert(quads.end(), some.begin(), some.end());
  // Two sheets at one place are the agent's height apart, and one sheet differs from itself by part of a step.
  return stitch_quads(quads, static_cast<float>(std::max(0.45 * agent.height, 0.3)));
}

}  // namespace tilewright::nav
