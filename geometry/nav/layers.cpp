#include "geometry/nav/layers.hpp"

#include <algorithm>

namespace tilewright::nav {

std::vector<Layer> layers_of(std::span<const Facet> facets, const Agent& agent) {
  std::vector<std::array<double, 2>> reaches;
  for (const Facet& facet : facets) {
    const std::array reach{facet.low.y() - kHeightSlack,
                           facet.high.y() + std::max(agent.height, agent.climb)};
    if (facet.is_walkable() && (reaches.empty() || reaches.back() != reach)) reaches.push_back(reach);
  }
  std::ranges::sort(reaches);
  std::vector<Layer> layers;
  for (const auto [low, high] : reaches) {
    if (layers.empty() || low > layers.back().high) layers.push_back({low, high});
    layers.back().high = std::max(layers.back().high, high);
  }
  for (const Facet& facet : facets) {
    const auto first = std::ranges::upper_bound(layers, facet.low.y(), {}, &Layer::high);
    for (auto layer = first; layer != layers.end() && layer->low <= facet.high.y(); ++layer)
      layer->touched.push_back(&facet);
    if (facet.normal.y() == 0 || first == layers.end()) continue;
    if (first != layers.begin()) first[-1].lids.push_back(&facet);
    if (first + 1 != layers.end() && first->low <= facet.high.y()) first->lids.push_back(&facet);
  }
  return layers;
}

}  // namespace tilewright::nav
