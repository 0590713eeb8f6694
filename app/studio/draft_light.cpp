#include "app/studio/draft_light.hpp"

#include "geometry/export/effects_json.hpp"
#include "geometry/export/light_formats.hpp"
#include "geometry/light/bake_light.hpp"
#include "geometry/light/flicker.hpp"
#include "pipeline/pictures/preview.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright::app::studio {
namespace {

bool is_black(const Lightmap& page) {
  return std::ranges::all_of(page.irradiance, [](const Rgb& light) { return light.maxCoeff() <= 0; });
}

}  // namespace

std::vector<Maps> DraftLight::cached_images(Model& level, Baker& baker, const Wardrobe& wardrobe) {
  const std::scoped_lock lock(mutex_);
  std::vector<Maps> images(level.surfaces.size());
  for (std::size_t i = 0; i < images.size(); ++i) {
    const std::optional<Asset>& asset = level.surfaces[i].asset;
    if (asset && images_.contains(wardrobe.key(*asset))) images[i] = images_.at(wardrobe.key(*asset));
  }
  images = images_of(level, baker, std::bind_front(&Wardrobe::compilation, &wardrobe), std::move(images));
  images_.clear();
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (const std::optional<Asset>& asset = level.surfaces[i].asset)
      images_[wardrobe.key(*asset)] = images[i];
  }
  return images;
}

Json DraftLight::add(const CompiledAsset& map, const Wardrobe& wardrobe, Answer& answer) {
  Model level = map.blueprint->build({.level = {.divide_lit = false, .navigation = false}});
  if (!suits_draft_bake(level)) return "the level is too large to bake while you edit";
  const std::vector<Maps> images = cached_images(level, *map.baker, wardrobe);
  const charts::ModelCharts charts = charts::unwrap_level(level);
  const BakedLight baked = bake_light(level, charts, images, LightQuality::Draft);
  if (std::ranges::all_of(baked.pages, is_black)) return "nothing lights this level yet";

  Json lit{{"exposure", level.lighting.exposure},
           {"isInBuild", map.blueprint->has_lighting()},
           {"flickerAmounts", group_by_flicker(level.effects.lights).amounts},
           {"probes", answer.add(encode_probes(baked.probes))}};
  if (level.lighting.sky) lit["sky"] = describe(*level.lighting.sky);
  for (const Lightmap& page : baked.pages) {
    lit["pages"].push_back({{"irradiance", answer.add(encode_hdr(page))},
                            {"direction", answer.add(encode_png(page.direction, Encoding::Linear))},
                            {"flicker", answer.add(encode_png(page.flicker, Encoding::Linear))}});
  }
  wardrobe.add_model(level, lit, answer);
  return lit;
}

}  // namespace tilewright::app::studio
