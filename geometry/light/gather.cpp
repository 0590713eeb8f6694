#include "geometry/light/gather.hpp"

#include <bit>

#include "geometry/light/bright_spots.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::baking {
namespace {

/// Gathers for one tile. A bright texel may be found by a random ray or by an aimed one, and the two are
/// weighed by Veach's power heuristic.
class TileGatherer {
 public:
  TileGatherer(const LitScene& scene, const BrightSpots* spots, const Tile& tile, GatherRays rays,
               std::uint32_t pass)
      : scene_(scene),
        texels_(scene.texels.all),
        random_rays_(std::clamp(std::bit_floor(rays.for_chart / scene.texels.patches[tile.patch].used),
                                rays.least, rays.most)),
        directions_(mix_bits(tile.patch) + 2 * pass),
        targets_(mix_bits(tile.patch) + 2 * pass + 1) {
    if (spots == nullptr) return;
    Vec normal = Vec::Zero();
    scene.texels.for_each_texel(tile,
                                [&](int /*x*/, int /*y*/, std::uint32_t i) { normal += texels_[i].normal; });
    choice_.emplace(*spots, tile.bounds, normal.normalized());
    if (!choice_->empty()) aimed_rays_ = std::max(1U, random_rays_ / 2);
  }

  [[nodiscard]] Irradiance at(int x, int y, const Texel& texel) const {
    Irradiance sum;
    const std::uint32_t place = z_order(x, y);
    const Hemisphere above(texel.normal);
    for (std::uint32_t ray = 0; ray < random_rays_; ++ray)
      cast(texel, above.direction(directions_[place * random_rays_ + ray]), sum);
    for (std::uint32_t ray = 0; choice_ && ray < aimed_rays_; ++ray)
      aim(texel, choice_->pick(targets_[place * aimed_rays_ + ray]), sum);
    return sum;
  }

 private:
  /// How many rays of each kind are expected to join two texels, for each square metre of the second.
  struct Densities {
    float random = 0;
    float aimed = 0;
  };

  [[nodiscard]] Densities densities(const Texel& from, std::uint32_t to) const {
    const Vec offset = texels_[to].position - from.position;
    const float squared = offset.squaredNorm();
    const float arriving = from.normal.dot(offset);
    const float leaving = -texels_[to].normal.dot(offset);
    // A texel is no point to one that is very near, so that is left to the random rays.
    if (!choice_ || arriving <= 0 || leaving <= 0 || squared < 4 * texels_[to].area) return {};
    return {static_cast<float>(random_rays_) * arriving * leaving / (kPi * squared * squared),
            static_cast<float>(aimed_rays_) * choice_->density(scene_.radiance[to])};
  }

  static float share_of_aimed(const Densities& both) {
    if (!(both.aimed > 0)) return 0;
    const float ratio = both.random / both.aimed;
    return 1 / (1 + ratio * ratio);
  }

  static void add(const Radiance& radiance, const Rgb& weight, const Texel& texel, const Vec& direction,
                  Irradiance& sum) {
    sum.add(radiance.colour * weight, radiance.flicker * luminance(weight), direction,
            direction.dot(texel.normal));
  }

  void cast(const Texel& texel, const Vec& direction, Irradiance& sum) const {
    const float weight = kPi / static_cast<float>(random_rays_);
    const Rgb open = scene_.follow(texel.position, direction, [&](const Rgb& share, std::uint32_t met) {
      const Radiance& radiance = scene_.radiance[met];
      const float left = radiance.spot == Radiance::kDim ? 1 : 1 - share_of_aimed(densities(texel, met));
      add(radiance, share * (weight * left), texel, direction, sum);
    });
    if (!open.isZero(0)) add({.colour = scene_.sky}, open * weight, texel, direction, sum);
  }

  void aim(const Texel& texel, std::uint32_t target, Irradiance& sum) const {
    const Densities both = densities(texel, target);
    if (!(both.aimed > 0)) return;
    const Vec offset = texels_[target].position - texel.position;
    const float distance = offset.norm();
    const Vec direction = offset / distance;
    const float weight =
        kPi / static_cast<float>(random_rays_) * both.random / both.aimed * share_of_aimed(both);
    add(scene_.radiance[target], scene_.rays.transmittance(texel.position, direction, distance) * weight,
        texel, direction, sum);
  }

  const LitScene& scene_;
  const std::vector<Texel>& texels_;
  std::uint32_t random_rays_;
  std::uint32_t aimed_rays_ = 0;
  Sobol directions_;
  Sobol targets_;
  std::optional<BrightSpots::Choice> choice_;
};

/// One round of the kernel (1, 2, 1) along a row or a column. What one texel gives another it loses, so the
/// sum stays.
void smooth_line(std::span<const Texel> texels, std::span<Irradiance> light, std::size_t first,
                 std::size_t stride, int count, std::size_t axis) {
  Irradiance::Sums taken = Irradiance::Sums::Zero();
  std::size_t i = first;
  for (int step = 1; step < count; ++step, i += stride) {
    const Irradiance::Sums flow =
        (light[i + stride].sums - light[i].sums) * (static_cast<float>(texels[i].links[axis]) / (4 * 255));
    light[i].sums += flow - taken;
    taken = flow;
  }
  light[i].sums -= taken;
}

void smooth(const Texels& texels, std::span<Irradiance> light, int rounds) {
  parallel_blocks(texels.patches.size(), kInRun, [&](std::size_t first, std::size_t end) {
    for (const Patch& patch : std::span(texels.patches).subspan(first, end - first)) {
      for (int round = 0; round < rounds; ++round) {
        for (int y = 0; y < patch.height(); ++y)
          smooth_line(texels.all, light, patch.at(0, y), 1, patch.width(), 0);
        for (int x = 0; x < patch.width(); ++x)
          smooth_line(texels.all, light, patch.at(x, 0), patch.width(), patch.height(), 1);
      }
    }
  });
}

}  // namespace

std::vector<Irradiance> gather(const LitScene& scene, GatherRays rays, std::uint32_t pass) {
  const Texels& texels = scene.texels;
  std::optional<BrightSpots> spots;
  if (rays.aims) spots.emplace(texels, scene.radiance);
  std::vector<Irradiance> light(texels.all.size());
  {
    const Portion step(0.98);
    texels.for_each_tile([&](const Tile& tile) {
      const TileGatherer gatherer(scene, spots ? &*spots : nullptr, tile, rays, pass);
      const std::uint32_t chosen = mix_bits(tile.patch ^ mix_bits(pass)) % 4;
      texels.for_each_texel(tile, [&](int x, int y, std::uint32_t i) {
        if (!rays.is_sparse) {
          light[i] = gatherer.at(x, y, texels.all[i]);
        } else if (z_order(x, y) % 4 == chosen) {
          light[i].sums = 4 * gatherer.at(x / 2, y / 2, texels.all[i]).sums;
        }
      });
    });
  }
  smooth(texels, light, rays.smoothing);
  return light;
}

}  // namespace tilewright::baking
