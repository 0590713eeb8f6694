#include "geometry/light/bake_light.hpp"

#include "geometry/light/direct.hpp"
#include "geometry/light/mend.hpp"
#include "geometry/light/pages.hpp"
#include "geometry/light/probes.hpp"
#include "runtime/parallel.hpp"

#include <bit>

namespace tilewright {
namespace {

using baking::GatherRays;
using baking::Irradiance;
using baking::Radiance;

/// The rays that a quality spends. The noise of an early bounce is lost in the next, so only the last needs
/// many.
struct Effort {
  baking::ShadowRays shadows;
  GatherRays early;
  GatherRays last;
  std::uint32_t probe_rays;
};

constexpr Effort kDraftEffort{
    .shadows = {1, 8},
    .early = {.least = 1, .for_chart = 1, .most = 1, .aims = false, .is_sparse = true, .smoothing = 3},
    .last = {.least = 2, .for_chart = 32, .most = 8, .aims = true, .smoothing = 12},
    .probe_rays = 64};
constexpr Effort kFinalEffort{
    .shadows = {4, 32},
    .early = {.least = 4, .for_chart = 4, .most = 4, .aims = false, .smoothing = 2},
    .last = {.least = 64, .for_chart = 512, .most = 128, .aims = true, .smoothing = 4},
    .probe_rays = 1024};

/// A small level can afford more rays and still be quick. Finer texels are smoothed over as many metres.
Effort draft_effort(std::size_t texels, double per_metre) {
  constexpr std::size_t kQuickRays = 600'000;
  Effort effort = kDraftEffort;
  GatherRays& last = effort.last;
  last.least = std::clamp<std::uint32_t>(std::bit_floor(kQuickRays / (texels + 1)), last.least, 16);
  last.for_chart *= last.least / kDraftEffort.last.least;
  last.most = std::max(last.most, 2 * last.least);
  last.smoothing = static_cast<int>(last.smoothing * std::clamp(per_metre * per_metre / 64, 1.0, 8.0));
  return effort;
}

/// What each texel gives off, when it reflects the sum of these.
void reflect(const baking::Texels& texels, std::span<const Irradiance> direct,
             std::span<const Irradiance> gathered, std::span<Radiance> radiance) {
  const Portion step(0);
  parallel_blocks(radiance.size(), 4096, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      Irradiance light;
      if (!direct.empty()) light.sums += direct[i].sums;
      if (!gathered.empty()) light.sums += gathered[i].sums;
      const Rgb reflected = light.colour() * texels.all[i].reflectance / kPi;
      radiance[i] = {light.flicker() * (luminance(reflected) / (luminance(light.colour()) + 1e-20F)),
                     texels.all[i].emission + reflected};
    }
  });
}

template <class Work>
auto taking(double fraction, const Work& work) {
  const Portion step(fraction);
  return work();
}

}  // namespace

BakedLight bake_light(const Model& level, const charts::ModelCharts& charts, std::span<const Maps> images,
                      LightQuality quality) {
  const bool is_final = quality == LightQuality::Final;
  const std::vector<SurfaceMaterial> materials = materials_of(level, images);
  const RayScene scene(level, materials, RayScene::Moving::LeftOut);
  const LightSources sources(level, scene);
  const baking::Texels texels =
      taking(is_final ? 0.03 : 0.2, [&] { return baking::Texels(level, charts, scene); });
  const Effort effort = is_final ? kFinalEffort : draft_effort(texels.all.size(), level.lighting.texels);
  BakedLight baked{.probes = taking(0.02, [&] { return baking::place_probes(level, scene, texels); })};
  std::vector<Irradiance> light =
      taking(0.1, [&] { return direct_light(scene, sources, texels, effort.shadows); });

  // Pass 0 gathers the sky and the glowing surfaces. Each later one gathers those again, with one more
  // bounce.
  std::vector<Radiance> radiance(texels.all.size());
  const baking::LitScene lit{scene, texels, radiance, sources.sky()};
  const bool needs_pass_0 =
      !sources.sky().isZero(0) || std::ranges::any_of(materials, &SurfaceMaterial::glows);
  const int last = level.lighting.bounces;
  std::vector<Irradiance> gathered;
  for (int pass = needs_pass_0 ? 0 : 1; pass <= last; ++pass) {
    reflect(texels, pass == 0 ? std::span<const Irradiance>() : light, gathered, radiance);
    gathered = {};
    const Portion step(pass < last ? 0.15 / last : is_final ? 0.62 : 0.45);
    gathered = gather(lit, pass < last ? effort.early : effort.last, pass);
  }
  taking(0.06, [&] { light_probes(baked.probes, lit, sources, effort.probe_rays); });

  for (std::size_t i = 0; i < light.size(); ++i) {
    if (!gathered.empty()) light[i].sums += gathered[i].sums;
    // Half of it is taken to come from above the face, as from a whole hemisphere.
    light[i].add(sources.ambient(), Eigen::Array4f::Zero(), texels.all[i].normal / 2, 0.5F);
  }
  gathered = {};
  mend_buried(texels, light);
  mend_seams(scene, texels, light);
  baked.pages = draw_pages(level.lightmaps.value(), texels, light);
  return baked;
}

}  // namespace tilewright
