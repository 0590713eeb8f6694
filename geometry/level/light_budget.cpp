#include "geometry/level/light_budget.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

using csg::Box;
using csg::kMetre;

bool shines(const Light& light) { return light.intensity > 0 && light.range > 0; }

/// From a light to the nearest point of a box, along one axis.
double gap(const Light& light, const Box& box, std::size_t axis) {
  return std::max({csg::metres(box.low[axis]) - light.position.at(axis),
                   light.position.at(axis) - csg::metres(box.high[axis]), 0.0});
}

bool reaches(const Light& light, const Box& box) {
  return std::hypot(gap(light, box, 0), gap(light, box, 1), gap(light, box, 2)) < light.range;
}

bool reaches_all_of(const Light& light, const Box& box) {
  const auto farthest = [&](std::size_t axis) {
    return std::max(light.position.at(axis) - csg::metres(box.low[axis]),
                    csg::metres(box.high[axis]) - light.position.at(axis));
  };
  return std::hypot(farthest(0), farthest(2)) < light.range;
}

/// Appends the parts, and returns whether any of them is within the budget.
bool divide(const Box& region, std::vector<const Light*> lights, std::vector<Box>& parts) {
  std::erase_if(lights, [&](const Light* light) { return !reaches(*light, region); });
  const std::size_t axis = region.high[0] - region.low[0] >= region.high[2] - region.low[2] ? 0 : 2;
  const std::size_t everywhere =
      std::ranges::count_if(lights, [&](const Light* light) { return reaches_all_of(*light, region); });
  const bool fits = lights.size() <= kLightsPerMesh;
  if (!fits && everywhere <= kLightsPerMesh && region.high[axis] - region.low[axis] >= 2 * kMetre) {
    Box first = region;
    Box second = region;
    first.high[axis] = second.low[axis] =
        csg::floor_divide((region.low[axis] + region.high[axis] + kMetre) / 2, kMetre) * kMetre;
    const std::size_t before = parts.size();
    const bool first_gains = divide(first, lights, parts);
    if (divide(second, std::move(lights), parts) || first_gains) return true;
    parts.resize(before);
  }
  parts.push_back(region);
  return fits;
}

void divide_storeys(const Box& region, std::vector<const Light*> lights,
                    std::span<const csg::Coordinate> elevations, std::vector<Box>& parts) {
  std::erase_if(lights, [&](const Light* light) { return !reaches(*light, region); });
  const auto first = std::ranges::upper_bound(elevations, region.low[1]);
  const auto end = std::ranges::lower_bound(elevations, region.high[1]);
  if (first >= end || lights.size() <= kLightsPerMesh) {
    divide(region, std::move(lights), parts);
    return;
  }
  Box lower = region;
  Box upper = region;
  lower.high[1] = upper.low[1] = first[(end - first) / 2];
  divide_storeys(lower, lights, elevations, parts);
  divide_storeys(upper, std::move(lights), elevations, parts);
}

std::vector<std::vector<const Light*>> bin_lights(const csg::Bins& bins, std::span<const Light> lights) {
  constexpr std::size_t kPlenty = 4096;  // 16 for each cell, so dividing the bin cannot help
  std::vector<std::vector<const Light*>> binned(bins.size());
  for (const Light& light : lights) {
    if (!shines(light)) continue;
    const csg::Point at{csg::snap(light.position[0]), 0, csg::snap(light.position[2])};
    bins.for_each_touching(Box{at, at}.grown(csg::snap(std::min(light.range, 2000.0))), [&](std::size_t bin) {
      if (binned[bin].size() < kPlenty) binned[bin].push_back(&light);
    });
  }
  return binned;
}

}  // namespace

Chunks divide_by_lights(const csg::Bins& bins, std::span<const Light> lights,
                        std::span<const csg::Coordinate> elevations) {
  const std::vector<std::vector<const Light*>> binned = bin_lights(bins, lights);
  Chunks chunks(bins.size());
  parallel_for(bins.size(), 0, [&](std::size_t bin) {
    divide_storeys(bins.region(bin), binned[bin], elevations, chunks[bin]);
  });
  return chunks;
}

int chunk_at(std::span<const Box> chunks, const csg::Point& point) {
  int found = static_cast<int>(chunks.size()) - 1;
  while (found > 0 && chunks[found].intersection(Box{point, point}.grown(1)).empty()) --found;
  return found;
}

std::vector<int> count_lights(int width, int height, std::span<const Light> lights,
                              std::array<double, 2> between) {
  // Each light adds one where its run of cells in a row begins, and takes one away where it ends.
  std::vector<int> counts(static_cast<std::size_t>(width) * height + 1);
  const auto cells_within = [](double middle, double reach, int count) {
    return std::pair(static_cast<int>(std::clamp<double>(std::floor(middle - reach), 0, count)),
                     static_cast<int>(std::clamp<double>(std::ceil(middle + reach), 0, count)));
  };
  for (const Light& light : lights) {
    const double apart = std::max({between[0] - light.position[1], light.position[1] - between[1], 0.0});
    if (!shines(light) || apart >= light.range) continue;
    const double range = std::sqrt(light.range * light.range - apart * apart);
    const auto [top, bottom] = cells_within(light.position[2], range, height);
    for (int row = top; row < bottom; ++row) {
      const double off = gap(light, {{0, 0, row * kMetre}, {0, 0, (row + 1) * kMetre}}, 2);
      const auto [left, right] =
          cells_within(light.position[0], std::sqrt(std::max(0.0, range * range - off * off)), width);
      ++counts[static_cast<std::size_t>(row) * width + left];
      --counts[static_cast<std::size_t>(row) * width + right];
    }
  }
  counts.pop_back();
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

}  // namespace tilewright
