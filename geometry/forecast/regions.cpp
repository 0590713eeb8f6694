#include "geometry/forecast/regions.hpp"

#include <numeric>
#include <optional>

namespace tilewright::forecast {
namespace {

constexpr double kLittleLoad = 300;

struct Cut {
  std::size_t axis;
  csg::Coordinate at;

  [[nodiscard]] bool reaches(const Item& item, bool upper) const {
    return upper ? item.box.high[axis] >= at : item.box.low[axis] <= at;
  }
};

/// Through the middle item, across X or Z, where they are most spread, if that parts some. A level cut is the
/// last resort, since it takes floors from their headroom.
std::optional<Cut> cut_of(std::span<const Item> items, const Region& region) {
  constexpr std::size_t kEnough = 256;
  constexpr csg::Coordinate kAskew = 7;  // Corners lie at round numbers, and one on a cut would be lost.
  std::vector<Item> some;
  const std::size_t step = region.items.size() / kEnough | 1U;
  for (std::size_t i = 0; i < region.items.size(); i += step) some.push_back(items[region.items[i]]);

  std::optional<Cut> best;
  csg::Coordinate widest = 0;
  for (const std::size_t axis : {0, 2, 1}) {
    if (axis == 1 && best) break;
    std::vector<csg::Coordinate> middles(some.size());
    std::ranges::transform(some, middles.begin(), [&](const Item& item) {
      const csg::Box within = item.box.intersection(region.box);
      return std::midpoint(within.low[axis], within.high[axis]);
    });
    std::ranges::sort(middles);
    const std::size_t median = middles.size() / 2;
    const Cut cut{axis, std::midpoint(middles[median - 1], middles[median]) + kAskew};
    const auto parts_some = [&](bool upper) {
      return 10 * std::ranges::count_if(some, [&](const Item& item) { return cut.reaches(item, upper); }) <
             9 * std::ssize(some);
    };
    const csg::Coordinate spread = middles[middles.size() * 9 / 10] - middles[middles.size() / 10];
    if (spread > widest && cut.at < region.box.high[axis] && parts_some(false) && parts_some(true)) {
      best = cut;
      widest = spread;
    }
  }
  return best;
}

void descend(std::span<const Item> items, Region region, double load, std::size_t few,
             std::vector<Region>& found) {
  const std::optional<Cut> cut =
      load > kLittleLoad && region.items.size() > few ? cut_of(items, region) : std::nullopt;
  if (!cut) return found.push_back(std::move(region));

  std::array<double, 2> loads{};
  for (const std::uint32_t item : region.items) {
    for (const bool upper : {false, true})
      loads[upper] += cut->reaches(items[item], upper) ? items[item].load : 0;
  }
  const double lower_share = loads[0] / (loads[0] + loads[1]);
  for (const bool upper : {false, true}) {
    const double share = upper ? 1 - lower_share : lower_share;
    Region half{.box = region.box, .chance = region.chance * share};
    (upper ? half.box.low : half.box.high)[cut->axis] = cut->at;
    for (const double draw : region.draws) {
      if ((draw >= lower_share) == upper) half.draws.push_back((upper ? draw - lower_share : draw) / share);
    }
    if (half.draws.empty()) continue;
    half.items.reserve(region.items.size());
    std::ranges::copy_if(region.items, std::back_inserter(half.items),
                         [&](std::uint32_t item) { return cut->reaches(items[item], upper); });
    descend(items, std::move(half), loads[upper], few, found);
  }
}

}  // namespace

std::vector<Region> draw_regions(std::span<const Item> items, Region whole, std::size_t few) {
  whole.items.clear();
  double load = 0;
  for (std::uint32_t item = 0; item < items.size(); ++item) {
    if (items[item].box.grown(1).intersection(whole.box).empty()) continue;
    whole.items.push_back(item);
    load += items[item].load;
  }
  std::vector<Region> found;
  descend(items, std::move(whole), load, few, found);
  return found;
}

}  // namespace tilewright::forecast
