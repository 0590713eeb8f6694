#include "app/studio/wardrobe.hpp"

#include "compiler/formats/stack.hpp"
#include "geometry/export/glb.hpp"
#include "pipeline/cache/keys.hpp"
#include "pipeline/output/digest.hpp"
#include "runtime/maps/alpha.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::app::studio {
namespace {

/// Of one texture. A larger one is shown at a smaller scale, with the same look.
constexpr double kMostPixels = 2048.0 * 2048 * 2;

/// What `render --tick` shows. A `.vtex` that plays no clip stands still, and its frames can be stepped
/// through.
Json describe_clip(const Asset& asset, const TextureInfo& info) {
  Clip clip = Clip::of_all(info.frames, asset.stack() ? 0 : info.fps, info.looping);
  if (asset.stack() && !asset.stack()->play.empty()) clip = asset.stack()->clips.at(asset.stack()->play);
  return {{"frames", clip.frames},
          {"fps", clip.fps},
          {"loop", clip.loop},
          {"ticksPerSecond", asset.stack() ? Json(Clip::kTicksPerSecond) : Json()}};
}

/// Veduta's formats have no `wrap` to ask for, and a mesh repeats them.
Json describe_wrap(const Asset& asset, Wrap wrap) {
  if (asset.stack() || asset.terrain_map()) wrap = Wrap::Repeat;
  return Json::array({name_of(across(wrap)), name_of(down(wrap))});
}

Json add_bake(const Bake& bake, const CompiledAsset& compiled, Answer& answer) {
  const std::optional<Plan>& plan = compiled.compilation.plan;
  const TextureInfo& info = bake.info;
  Json maps = Json::object();
  Alpha alpha = Alpha::Opaque;
  for (const auto& [usage, image] : bake.images) {
    const bool is_colour = usage == Usage::BaseColor || usage == Usage::Picture;
    if (is_colour) alpha = alpha_of(*image);
    Json& map = maps[std::string(name_of(is_colour ? Usage::BaseColor : usage))];
    map = {{"channels", channels_of(image->format())}, {"texelBytes", texel_bytes(image->format())}};
    for (int frame = 0; frame < info.frames; ++frame) {
      const auto pixels =
          info.frames == 1 ? image : std::make_shared<const Image>(image->crop(bake.frame_area(frame)));
      map["frames"].push_back(answer.add(Answer::Blob{
          pixels, {reinterpret_cast<const char*>(pixels->bytes().data()), pixels->bytes().size()}}));
    }
  }
  return {{"width", info.width},
          {"height", info.height},
          {"reduction", plan ? 1 << plan->bake_level_offset : 1},
          {"clip", describe_clip(compiled.asset, info)},
          {"wrap", describe_wrap(compiled.asset, info.wrap)},
          {"emissionStrength", info.emission_strength},
          {"alpha", alpha == Alpha::Opaque   ? "opaque"
                    : alpha == Alpha::Cutout ? "cutout"
                                             : "blend"},
          {"maps", std::move(maps)}};
}

}  // namespace

const CompiledAsset& Wardrobe::compile(const Asset& asset, const std::string& field,
                                       const std::optional<LevelOptions>& survey) {
  CompileSettings settings{.purpose = field.empty() ? Purpose::Show : Purpose::Textures,
                           .options = options_,
                           .survey = survey,
                           .most_pixels = kMostPixels};
  settings.options.field = field;
  if (!field.empty()) settings.options.usages = {Usage::Picture};
  const CompiledAssets& compiled = compiled_.emplace_back(draft_.compile(asset, settings));
  const std::string options = key_of(BuildOptions{.seed = options_.seed, .palette = options_.palette});
  for (const CompiledAsset& each : compiled) {
    const std::string key = Digester().add(options).add(field).add(key_of(each, draft_.trace())).digest();
    textures_[{each.asset.alias, field}] = {hex_of(key), &each};
  }
  return compiled.front();
}

void Wardrobe::add_model(const Model& model, Json& to, Answer& answer) const {
  to["mesh"] = add_glb(model, answer);
  to["worn"] = Json::array();
  for (const Surface& surface : model.surfaces)
    to["worn"].push_back(surface.asset ? Json(key(*surface.asset)) : Json());
}

Json Wardrobe::add_textures(const std::set<std::string>& keys, Answer& answer) const {
  std::vector<const Texture*> wanted;
  for (const auto& [name, texture] : textures_) {
    if (keys.contains(texture.key)) wanted.push_back(&texture);
  }
  std::vector<Bake> bakes(wanted.size());
  parallel_for(wanted.size(),
               [&](std::size_t i) { bakes[i] = draft_.baker().bake(wanted[i]->compiled->compilation); });
  Json textures = Json::object();
  for (std::size_t i = 0; i < wanted.size(); ++i)
    textures[wanted[i]->key] = add_bake(bakes[i], *wanted[i]->compiled, answer);
  return textures;
}

Json add_glb(const Model& model, Answer& answer) {
  return answer.add_written([&](std::ostream& out) {
    write_glb(out, model, std::vector<SurfaceMaps>(model.surfaces.size()), {target_for(Engine::Three)});
  });
}

}  // namespace tilewright::app::studio
