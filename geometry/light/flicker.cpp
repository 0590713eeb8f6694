#include "geometry/light/flicker.hpp"

#include <algorithm>

#include "geometry/csg/box_tree.hpp"

namespace tilewright {

Flicker group_by_flicker(std::span<const Light> lights) {
  constexpr double kNeighbourhood = 8;  // metres round each
  std::vector<std::size_t> flickering;
  std::vector<csg::Box> boxes;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const Light& light = lights[i];
    if (light.flicker <= 0 || light.intensity <= 0 || light.range <= 0) continue;
    flickering.push_back(i);
    const csg::Point at = csg::snap(light.position);
    boxes.push_back(csg::Box{at, at}.grown(csg::snap(std::min(light.range, kNeighbourhood))));
  }
  csg::BoxTree tree;
  tree.build(boxes);

  Flicker flicker{std::vector(lights.size(), -1)};
  // The first round places each among those before it, and the later ones among all.
  for (int round = 0; round < 3; ++round) {
    for (std::size_t i = 0; i < flickering.size(); ++i) {
      const Light& light = lights[flickering[i]];
      std::array<double, kFlickerGroups> crowding{};
      tree.for_each_touching(boxes[i], [&](std::uint32_t j) {
        const int group = flicker.groups[flickering[j]];
        if (j == i || group < 0) return;
        double squared = 0.01;
        for (std::size_t axis = 0; axis < 3; ++axis) {
          const double apart = lights[flickering[j]].position[axis] - light.position[axis];
          squared += apart * apart;
        }
        crowding.at(group) += 1 / (squared * squared);
      });
      flicker.groups[flickering[i]] = static_cast<int>(std::ranges::min_element(crowding) - crowding.begin());
    }
  }
  std::array<double, kFlickerGroups> counts{};
  for (const std::size_t i : flickering) {
    double& mean = flicker.amounts.at(flicker.groups[i]);
    mean += (lights[i].flicker - mean) / ++counts.at(flicker.groups[i]);
  }
  return flicker;
}

}  // namespace tilewright
