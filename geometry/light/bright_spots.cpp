#include "geometry/light/bright_spots.hpp"

#include "geometry/light/baked_light.hpp"
#include "geometry/light/sources.hpp"

namespace tilewright::baking {
namespace {

constexpr float kSurroundings = 8;  // metres on a side of the cubes whose mean a texel is held against
constexpr float kBright = 4;        // times that mean
constexpr float kSpotSide = 2;
constexpr float kAimedWithin = 14;  // metres

std::int64_t cube_of(const Vec& point, float side) {
  return ProbeGrid::key_of(ProbeGrid::cell_of(point / side));
}

/// The first whose sum passes that share of the last.
std::size_t pick_by(std::span<const float> sums, float share) {
  return std::min<std::size_t>(std::ranges::upper_bound(sums, share * sums.back()) - sums.begin(),
                               sums.size() - 1);
}

}  // namespace

BrightSpots::BrightSpots(const Texels& texels, std::span<Radiance> radiance) {
  struct Mean {
    double power = 0;
    double area = 1e-9;
  };
  std::unordered_map<std::int64_t, Mean> means;
  for (const Tile& tile : texels.tiles) {
    Mean& mean = means[cube_of(tile.bounds.center(), kSurroundings)];
    texels.for_each_texel(tile, [&](int /*x*/, int /*y*/, std::uint32_t i) {
      mean.power += luminance(radiance[i].colour) * texels.all[i].area;
      mean.area += texels.all[i].area;
    });
  }
  std::unordered_map<std::int64_t, int> numbers;
  for (const Tile& tile : texels.tiles) {
    const Mean& mean = means[cube_of(tile.bounds.center(), kSurroundings)];
    const auto least = static_cast<float>(std::max(kBright * mean.power / mean.area, 1e-6));
    texels.for_each_texel(tile, [&](int /*x*/, int /*y*/, std::uint32_t i) {
      const Texel& texel = texels.all[i];
      const float brightness = luminance(radiance[i].colour);

      if (brightness <= least || texel.area < 1e-9F || texel.is_buried) return;
      const auto [entry, added] = numbers.try_emplace(cube_of(texel.position, kSpotSide), spots_.size());
      Spot& spot = added ? spots_.emplace_back() : spots_[entry->second];
      const float power = brightness * texel.area;
      spot.centre += texel.position * power;
      spot.normal += texel.normal * power;
      spot.power += power;
      spot.texels.push_back(i);
      spot.sums.push_back(spot.power);
      radiance[i].spot = entry->second;
    });
  }
  std::vector<csg::Box> boxes;
  for (Spot& spot : spots_) {
    spot.centre /= spot.power;
    spot.normal /= spot.power;
    boxes.push_back(LightSources::snapped({spot.centre, spot.centre}).grown(csg::snap(kAimedWithin + 0.01)));
  }
  tree_.build(boxes);
}

BrightSpots::Choice::Choice(const BrightSpots& spots, const Eigen::AlignedBox3f& bounds, const Vec& normal)
    : spots_(spots),
      centre_(bounds.center()),
      normal_(normal),
      radius_(bounds.diagonal().norm() / 2 + kSpotSide / 4) {
  spots.tree_.for_each_touching(LightSources::snapped({centre_, centre_}), [this](std::uint32_t spot) {
    const float weight = weight_of(spot);
    if (weight == 0) return;
    near_.push_back(spot);
    sums_.push_back(weight + (sums_.empty() ? 0 : sums_.back()));
  });
}

float BrightSpots::Choice::weight_of(std::size_t spot) const {
  const Spot& from = spots_.spots_[spot];
  const Vec offset = from.centre - centre_;
  const float squared = offset.squaredNorm();
  if (squared > kAimedWithin * kAimedWithin) return 0;
  // Each cosine allows for the sizes of the tile and the spot, and the second for how its texels' normals
  // differ.
  const float distance = std::sqrt(squared);
  const float arriving = std::max(0.0F, normal_.dot(offset) + radius_ / 2);
  const float leaving =
      std::max(0.0F, (1 - from.normal.norm()) * distance / 2 - from.normal.dot(offset) + radius_ / 2);
  const float spread = squared + radius_ * radius_;
  return from.power * arriving * leaving / (spread * spread);
}

std::uint32_t BrightSpots::Choice::pick(const Random2& random) const {
  const Spot& spot = spots_.spots_[near_[pick_by(sums_, random[0])]];
  return spot.texels[pick_by(spot.sums, random[1])];
}

float BrightSpots::Choice::density(const Radiance& radiance) const {
  if (radiance.spot == Radiance::kDim || empty()) return 0;
  return weight_of(radiance.spot) / sums_.back() * luminance(radiance.colour) /
         spots_.spots_[radiance.spot].power;
}

}  // namespace tilewright::baking
