#include "geometry/nav/navigation.hpp"

#include "geometry/estimate.hpp"
#include "geometry/nav/stitch_quads.hpp"
#include "grammar/diagnostic.hpp"
#include "runtime/parallel.hpp"

#include <atomic>

namespace tilewright::nav {

void check_quads(double count) {
  if (count > kMaxQuads) throw Error("the navigation mesh has more than 6 million quads");
}

std::vector<Quad> find_quads(const Ground& ground, std::span<const Zone> zones) {
  const Agent& agent = ground.agent();
  std::vector<std::vector<int>> near(ground.squares());
  for (int zone = 0; zone < std::ssize(zones); ++zone)
    ground.for_each_square(reach_of(zones[zone], agent),
                           [&](std::size_t square) { near[square].push_back(zone); });

  std::vector<std::vector<Quad>> of_square(ground.squares());
  std::atomic<std::size_t> count = 0;
  parallel_workers(ground.squares(), [&](Tickets& tickets) {
    Footings footings(ground, zones);
    std::vector<Facet> facets;
    while (const std::optional<std::size_t> square = tickets.next()) {
      ground.facets_of(*square, facets);
      for (const Layer& layer : layers_of(facets, agent)) {
        footings.find(*square, layer, near[*square]);
        for (const Quad& quad : merge_footings(footings)) {
          const Eigen::Vector3d head(quad.x[0] + 0.53, quad.heights[0] + agent.height, quad.z[0] + 0.41);
          if (!is_buried(layer.lids, head)) of_square[*square].push_back(quad);
        }
      }
      check_quads(static_cast<double>(count += of_square[*square].size()) / kLeeway);
    }
  });
  std::vector<Quad> quads;
  for (const std::vector<Quad>& some : of_square) quads.insert(quads.end(), some.begin(), some.end());
  return quads;
}

NavMesh build_navigation(const Ground& ground, std::span<const Zone> zones) {
  // Two sheets at one place are the agent's height apart, and one sheet differs from itself by part of a
  // step.
  return stitch_quads(find_quads(ground, zones),
                      static_cast<float>(std::max(0.45 * ground.agent().height, 0.3)));
}

}  // namespace tilewright::nav
