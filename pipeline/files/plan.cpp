#include "pipeline/files/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/world/map_spec.hpp"
#include "geometry/charts/unwrap.hpp"
#include "geometry/export/obj.hpp"
#include "grammar/text.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/codec/vda.hpp"

namespace tilewright {
namespace {

Usage either_green(Usage usage) { return usage == Usage::NormalGreenDown ? Usage::Normal : usage; }

/// Names one asset's files.
class FileLister {
 public:
  FileLister(const CompiledAsset& compiled, const BuildOptions& options)
      : compiled_(compiled), options_(options) {}

  std::vector<PlannedFile> run() && {
    add(".json", {.role = FileRole::Manifest});
    for (const Output& output : compiled_.compilation.outputs) add_loose_map(output.usage);
    if (options_.extra_format == ExtraFormat::Vda && has_vda(compiled_.asset))
      add(".vda", {.role = FileRole::Cooked, .key = "vda"});
    if (options_.mesh_format == MeshFormat::Obj) add_maps_for_obj();
    if (compiled_.blueprint) add_meshes();
    return std::move(files_);
  }

 private:
  [[nodiscard]] bool has(Usage usage) const { return compiled_.compilation.image_for(usage).has_value(); }

  void add(std::string_view ending, PlannedFile file) {
    file.alias = compiled_.asset.alias;
    file.path = file.alias + std::string(ending);
    files_.push_back(std::move(file));
  }

  void add_loose_map(Usage usage) {
    if (usage == Usage::Normal && has(Usage::NormalGreenDown)) return;
    // A mask that is an asset's only picture has no suffix.
    const std::string suffix(usage == Usage::Mask && !has(Usage::BaseColor) ? "" : suffix_of(usage));
    const std::string key(name_of(either_green(usage)));
    const bool certain = usage != Usage::Emissive;
    add(suffix + ".png", {.role = FileRole::Map, .key = key, .usage = usage, .certain = certain});
    if (options_.extra_format == ExtraFormat::Dds && usage != Usage::Height)
      add(suffix + ".dds", {.role = FileRole::Dds, .key = key + "Dds", .usage = usage, .certain = certain});
  }

  void add_maps_for_obj() {
    constexpr std::array kMadeFrom{
        std::pair(Usage::BaseColor, Usage::BaseColor), std::pair(Usage::Normal, Usage::Normal),
        std::pair(Usage::Emissive, Usage::Emissive),   std::pair(Usage::Opacity, Usage::BaseColor),
        std::pair(Usage::Roughness, Usage::Orm),       std::pair(Usage::Metalness, Usage::Orm)};
    for (const auto& [usage, source] : kMadeFrom) {
      if (!has(source)) continue;
      const bool name_is_taken = compiled_.compilation.info.frames > 1 || has(usage);
      add(fmt::format("{}{}.png", name_is_taken ? "_frame0" : "", suffix_of(usage)),
          {.role = FileRole::MeshMap, .usage = usage, .certain = false});
    }
  }

  void add_pictures_of_prop(const Surface& surface) {
    for (const auto& [usage, image] :
         mesh_images(surface.images, surface.wrap, MeshFormat::Obj, target_for(options_.engine)).images) {
      const bool stays_jpeg = surface.originals.contains(usage) && image == surface.images.at(usage) &&
                              !is_png(*surface.originals.at(usage));
      add(fmt::format("_prop{}{}.{}", surface.index, suffix_of(usage), stays_jpeg ? "jpg" : "png"),
          {.role = FileRole::PropMap, .usage = usage, .surface = surface.index, .certain = false});
    }
  }

  void add_light() {
    for (int page = 0; page < charts::kMaxPages; ++page) {
      for (const auto& [ending, role] :
           {std::pair(".hdr", FileRole::Lightmap), std::pair("_dir.png", FileRole::LightDirection),
            std::pair("_flicker.png", FileRole::LightFlicker)})
        add(fmt::format("_light{}{}", page, ending), {.role = role, .surface = page, .certain = page == 0});
    }
    add("_probes.bin", {.role = FileRole::Probes});
  }

  void add_meshes() {
    const bool is_obj = options_.mesh_format == MeshFormat::Obj;
    const std::string extension = is_obj ? ".obj" : ".glb";
    add(extension, {.role = FileRole::Mesh, .key = "mesh"});
    if (compiled_.asset.kind() == AssetKind::Map) {
      add("_collision" + extension, {.role = FileRole::Collision, .key = "collision"});
      add("_nav" + extension, {.role = FileRole::Navigation, .key = "navigation"});
    }
    if (compiled_.blueprint->light() != LightQuality::Off) add_light();
    if (!is_obj) return;
    // `mtllib` splits its line at spaces, so the MTL's name is made one word.
    std::filesystem::path mtl = compiled_.asset.alias;
    mtl.replace_filename(obj_word(mtl.filename().string()) + ".mtl");
    files_.push_back({mtl.generic_string(), compiled_.asset.alias, FileRole::Materials, "materials"});
    for (const Surface& surface : compiled_.blueprint->kit().surfaces()) add_pictures_of_prop(surface);
  }

  const CompiledAsset& compiled_;
  const BuildOptions& options_;
  std::vector<PlannedFile> files_;
};

/// Letter case is ignored, since the output may be copied to a file system that ignores it. A picture that an
/// OBJ may never need is left for the sink to refuse.
Diagnostics find_clashes(const std::vector<PlannedAsset>& assets) {
  Diagnostics clashes;
  std::map<std::string, const CompiledAsset*> writers;
  for (const PlannedAsset& asset : assets) {
    for (const PlannedFile& file : asset.files) {
      if (file.role == FileRole::MeshMap) continue;
      const CompiledAsset* first = writers.try_emplace(lower_case(file.path), asset.compiled).first->second;
      if (first == asset.compiled) continue;
      clashes.report_file(
          Code::Duplicate, asset.compiled->asset.document->source.name(),
          fmt::format("this and {} would both write {}", first->asset.document->source.name(), file.path));
      break;
    }
  }
  return clashes;
}

CompileSettings settings_for(const BuildOptions& options) {
  const Target& target = target_for(options.engine);
  Options textures = options.texture_options();
  textures.green_as_authored = options.green == Green::AsTargetWants;
  if (target.unity_mask) textures.usages.push_back(Usage::UnityMask);
  if (options.green == Green::Down || (options.green == Green::AsTargetWants && target.green_down))
    textures.usages.push_back(Usage::NormalGreenDown);
  return {.purpose = Purpose::Build,
          .options = std::move(textures),
          .limits_lights = target.limits_lights,
          .piece = options.mesh_options().piece,
          .light = options.mesh_format == MeshFormat::Obj ? LightQuality::Off : options.light,
          .survey = options.mesh_options().level};
}

void warn_of_unbaked_obj(CompiledAsset& compiled) {
  if (!compiled.blueprint || !compiled.blueprint->has_lighting()) return;
  compiled.compilation.diagnostics.report(
      Code::IgnoredField, lighting_spec(compiled.asset).block.value(),
      "an OBJ has no second UV set, so the light is not baked; build a GLB, or give '--light off'");
}

}  // namespace

const PlannedFile* PlannedAsset::find(FileRole role, Usage usage, int surface) const {
  const auto found = std::ranges::find_if(files, [&](const PlannedFile& file) {
    return file.role == role && either_green(file.usage) == either_green(usage) && file.surface == surface;
  });
  return found == files.end() ? nullptr : &*found;
}

PlannedBuild plan_files(std::span<const Input> inputs, const BuildOptions& options) {
  options.check();
  PlannedBuild plan{options, compile_assets(for_each_seed(inputs, options.seeds), settings_for(options))};
  if (options.mesh_format == MeshFormat::Obj && options.light != LightQuality::Off)
    std::ranges::for_each(plan.compiled, warn_of_unbaked_obj);
  // A surface that a Set made has no source of its own, so no other part of a build would write it.
  for (const CompiledAsset& compiled : plan.compiled)
    plan.assets.push_back({&compiled,
                           compiled.is_input || compiled.asset.is_only_worn || options.with_surfaces,
                           FileLister(compiled, options).run()});
  plan.clashes = find_clashes(plan.assets);
  return plan;
}

}  // namespace tilewright
