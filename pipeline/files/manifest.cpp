#include "pipeline/files/manifest.hpp"

#include "compiler/formats/stack.hpp"
#include "compiler/project/configure.hpp"
#include "compiler/world/map_spec.hpp"
#include "geometry/export/effects_json.hpp"
#include "geometry/light/flicker.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

template <class T>
Json describe_all(const std::vector<T>& items) {
  Json list = Json::array();
  for (const T& item : items) list.push_back(describe(item));
  return list;
}

void add_textures(Json& json, const Bake& bake) {
  const TextureInfo& info = bake.info;
  json["size"] = {info.width, info.height};
  json["coverage"] = describe_coverage(info.coverage);
  json["wrap"] = name_of(info.wrap);
  json["depth"] = info.depth;
  if (info.emission_strength != 1) json["emissionStrength"] = info.emission_strength;
  json["frames"] = info.frames;
  if (info.frames == 1) return;
  json["sheet"] = {{"columns", bake.columns}, {"rows", bake.rows}};
  json["fps"] = info.fps;
  json["looping"] = info.looping;
}

void add_stack(Json& json, const Stack& stack) {
  // Adding by key would search all the clips before it.
  Json::object_t clips;
  for (const auto& [name, clip] : stack.clips)
    clips.emplace_back(
        name, Json{{"frames", clip.frames}, {"fps", clip.fps}, {"loop", clip.loop}, {"next", clip.next}});
  if (!clips.empty()) json["clips"] = std::move(clips);
  if (!stack.play.empty()) json["play"] = stack.play;
  if (const auto& edge = stack.edge)
    json["edge"] = {{"priority", edge->priority},
                    {"width", edge->width},
                    {"roughness", edge->roughness},
                    {"seed", edge->seed}};
  if (stack.autotile) json["autotile"] = true;
}

void add_model(Json& json, const Model& model) {
  Json& surfaces = json["surfaces"] = Json::array();
  for (const Surface& surface : model.surfaces) surfaces.push_back(surface.name);
  if (model.is_level()) {
    json["cells"] = {model.blocking[0].size(), model.blocking.size()};
    json["blocking"] = model.blocking;
    json["markers"] = describe_all(model.markers);
    json["storeys"] = describe_all(model.storeys);
    json["rooms"] = describe_all(model.rooms);
    json["openings"] = describe_all(model.openings);
  }
  if (model.graph) json["graph"] = describe(*model.graph);
  if (model.is_level() || !model.parts.empty()) json["parts"] = describe_all(model.parts);
  json["effects"] = {{"attachments", describe_all(model.effects.attachments)},
                     {"lights", describe_all(model.effects.lights)},
                     {"particles", describe_all(model.effects.emitters)}};
  if (model.lighting.sun) json["effects"]["sun"] = describe(*model.lighting.sun);
  if (model.lighting.sky) json["effects"]["sky"] = describe(*model.lighting.sky);
}

std::string name_of(const PlannedFile& file) { return std::filesystem::path(file.path).filename().string(); }

Json describe_lighting(const PlannedAsset& planned, const Model& level) {
  Json json{{"quality", planned.compiled->blueprint->light() == LightQuality::Final ? "final" : "draft"},
            {"texels", level.lighting.texels},
            {"bounces", level.lighting.bounces},
            {"exposure", level.lighting.exposure}};
  for (const auto& [key, role] :
       {std::pair("lightmaps", FileRole::Lightmap), std::pair("directions", FileRole::LightDirection),
        std::pair("flicker", FileRole::LightFlicker)}) {
    for (int page = 0; page < std::ssize(level.lightmaps.value().pages); ++page)
      json[key].push_back(name_of(*planned.find(role, Usage::BaseColor, page)));
  }
  json["probes"] = name_of(*planned.find(FileRole::Probes));
  const Flicker flicker = group_by_flicker(level.effects.lights);
  json["flickerAmounts"] = flicker.amounts;
  json["flickerGroups"] = flicker.groups;
  return json;
}

/// A GLB has only the first frame, so this says where a game finds the others.
void add_animations(Json& json, const std::string& alias, std::span<const PlannedAsset* const> worn) {
  for (const PlannedAsset* surface : worn) {
    if (surface->compiled->compilation.info.frames == 1) continue;

    json["animations"].push_back(
        {{"surface", surface->compiled->asset.alias},
         {"manifest", path_from(alias, surface->find(FileRole::Manifest)->path)},
         {"normalGreen", surface->compiled->compilation.image_for(Usage::NormalGreenDown) ? "down" : "up"}});
  }
}

}  // namespace

std::string manifest(const PlannedAsset& planned, const Receipts& made, const std::optional<Model>& model,
                     std::span<const PlannedAsset* const> worn) {
  const CompiledAsset& compiled = *planned.compiled;
  const Asset& asset = compiled.asset;
  Json json{{"tilewright", "asset/1"}, {"alias", asset.alias}, {"kind", lower_case(name_of(asset.kind()))}};
  json["name"] = asset.kind() == AssetKind::Map ? map_spec(asset).name : compiled.compilation.info.name;
  if (asset.kind() == AssetKind::Tile) {
    json["blocking"] = tile_spec(asset).blocking;
    json["placement"] = is_fixture(asset) ? "fixture" : "surface";
    for (int index = 0; asset.variant == 0 && index < variant_count(asset); ++index)
      json["variants"].push_back(variant_of(asset, index).alias);
  }
  // An Export may ask for other sizes than the asset's own.
  const Compilation& first = planned.loose.empty() ? compiled.compilation : *planned.loose[0].compilation;
  if (first.has_images()) add_textures(json, sheet_layout(first.info));
  if (asset.stack()) add_stack(json, *asset.stack());
  for (const Parameter& parameter : asset.values) json["parameters"][parameter.name] = parameter.value_text();
  std::map<std::string, std::string> files;
  for (const PlannedFile& file : planned.files) {
    if (!file.key.empty() && made.contains(file.path)) files[file.key] = path_from(asset.alias, file.path);
  }
  json["files"] = files;
  if (model) add_model(json, *model);
  add_animations(json, asset.alias, worn);
  if (model && model->lightmaps) json["lighting"] = describe_lighting(planned, *model);
  return json.dump(2) + "\n";
}

}  // namespace tilewright
