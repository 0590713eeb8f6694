#include "pipeline/files/list_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/export/packing.hpp"
#include "geometry/charts/unwrap.hpp"
#include "geometry/export/obj.hpp"
#include "grammar/text.hpp"
#include "pipeline/output/digest.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/codec/vda.hpp"

namespace tilewright {
namespace {

MapFormats formats_of(const Compilation& compilation) {
  MapFormats formats;
  for (const Output& output : compilation.outputs)
    formats[output.usage] = compilation.plan ? compilation.plan->images[output.image].format : Format::Rgba8;
  return formats;
}

class FileLister {
 public:
  FileLister(PlannedAsset& asset, const BuildOptions& options)
      : asset_(asset), compiled_(*asset.compiled), own_(compiled_.compilation), options_(options) {}

  void run(std::span<const Export> exports, std::span<const SizedCompilation> sizes) {
    add(".json", {.role = FileRole::Manifest});
    for (const Export& set : own_.has_images() ? exports : std::span<const Export>()) {
      if (set.sizes.empty()) add_loose_maps(set, {std::max(own_.info.width, own_.info.height), &own_});
      for (const SizedCompilation& sized : set.sizes.empty() ? sizes.first(0) : sizes)
        add_loose_maps(set, sized);
    }
    if (options_.extra_format == ExtraFormat::Vda && has_vda(compiled_.asset)) {
      add(".vda", {.role = FileRole::Cooked, .key = "vda"});
      loose_maps_of(own_);
    }
    // Images that are slow to encode are kept as files, so that an edit of a level does not encode them
    // again.
    if (options_.links_images() || (options_.webp && !options_.file_set)) add_maps_for_meshes();
    if (compiled_.blueprint) add_meshes();
    if (options_.engine == Engine::Godot) add_import_settings();
  }

 private:
  [[nodiscard]] bool has(Usage usage) const { return own_.image_for(usage).has_value(); }

  void add(std::string_view ending, PlannedFile file) {
    add_at(compiled_.asset.alias + std::string(ending), std::move(file));
  }

  void add_at(std::string path, PlannedFile file) {
    file.alias = compiled_.asset.alias;
    file.path = std::move(path);
    asset_.files.push_back(std::move(file));
  }

  LooseMaps& loose_maps_of(const Compilation& compilation) {
    const auto found = std::ranges::find(asset_.loose, &compilation, &LooseMaps::compilation);
    return found != asset_.loose.end() ? *found : asset_.loose.emplace_back(LooseMaps{&compilation});
  }

  void add_loose_maps(const Export& set, SizedCompilation sized) {
    const MapFormats maps = formats_of(*sized.compilation);
    const bool is_built_in = set.path.empty();
    for (ExportFile named; const ExportFile& file : set.files) {
      const Packing packing = lower_file(file, maps);
      if (packing.is_needless) continue;
      // A mask that is an asset's only picture has no suffix.
      named = file;
      if (is_built_in && packing.reads == std::vector{Usage::Mask} && !has(Usage::BaseColor))
        named.path = "{alias}";
      const std::string path = named.path_for(compiled_.asset.alias, sized.size);
      const Usage normal = maps.contains(Usage::NormalGreenDown) ? Usage::NormalGreenDown : Usage::Normal;
      const Usage usage = packing.is_copy  ? packing.reads[0]
                          : file.is_normal ? normal
                          : file.is_srgb   ? Usage::BaseColor
                                           : Usage::Orm;
      add_at(path, {.role = file.is_for_cards() ? FileRole::Dds : FileRole::Map,
                    .key = set.sizes.size() > 1                 ? fmt::format("{}@{}", file.name, sized.size)
                           : is_built_in && file.is_for_cards() ? file.name + "Dds"
                                                                : file.name,
                    .usage = usage,
                    .certain = packing.reads != std::vector{Usage::Emissive}});
      loose_maps_of(*sized.compilation).files.push_back({&file, path});
      if (packing.is_copy && file.format == FileFormat::Png && sized.compilation == &own_ &&
          packing.format == maps.at(usage))
        asset_.copies.try_emplace(usage, path);
    }
  }

  [[nodiscard]] std::string_view image_extension() const {
    return options_.image_format() == ImageFormat::Png ? "png" : "webp";
  }

  void add_maps_for_meshes() {
    constexpr std::array kMadeFrom{
        std::pair(Usage::BaseColor, Usage::BaseColor), std::pair(Usage::Normal, Usage::Normal),
        std::pair(Usage::Emissive, Usage::Emissive),   std::pair(Usage::Orm, Usage::Orm),
        std::pair(Usage::Opacity, Usage::BaseColor),   std::pair(Usage::Roughness, Usage::Orm),
        std::pair(Usage::Metalness, Usage::Orm)};
    for (const auto& [usage, source] : kMadeFrom) {
      const bool is_used = options_.mesh_format == MeshFormat::Obj ? usage != Usage::Orm : usage == source;
      if (!has(source) || !is_used) continue;
      const std::string ending = fmt::format("{}.{}", suffix_of(usage), image_extension());
      const auto takes_name = [name = compiled_.asset.alias + ending](const PlannedFile& file) {
        return same_word(file.path, name);
      };
      const bool name_is_taken = own_.info.frames > 1 || std::ranges::any_of(asset_.files, takes_name);
      add((name_is_taken ? "_frame0" : "") + ending,
          {.role = FileRole::MeshMap, .usage = usage, .certain = false});
    }
  }

  void add_pictures_of_prop(const Surface& surface) {
    const MeshImages mesh =
        mesh_images(surface.images, surface.wrap, options_.mesh_format, target_for(options_.engine));
    for (const auto& [usage, image] : mesh.images) {
      const std::string* original = original_file(surface, mesh, usage, options_.image_format());
      const std::string ending = fmt::format(
          "{}.{}", suffix_of(usage), original != nullptr && !is_png(*original) ? "jpg" : image_extension());
      const PlannedFile file{
          .role = FileRole::PropMap, .usage = usage, .surface = surface.index, .certain = false};
      if (options_.mesh_format == MeshFormat::Obj) {
        add(fmt::format("_prop{}{}", surface.index, ending), file);
        continue;
      }
      const std::string_view texels(reinterpret_cast<const char*>(image->bytes().data()),
                                    image->bytes().size());
      Digester content;
      content.add(digest_of(original != nullptr ? *original : texels))
          .add_values(image->width(), image->format(), options_.image_format());
      add_at(fmt::format("{}{}{}", kPropsFolder, hex_of(content.digest()).substr(0, 16), ending), file);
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
    if (is_obj) {
      // `mtllib` splits its line at spaces, so the MTL's name is made one word.
      std::filesystem::path mtl = compiled_.asset.alias;
      mtl.replace_filename(obj_word(mtl.filename().string()) + ".mtl");
      add_at(mtl.generic_string(), {.role = FileRole::Materials, .key = "materials"});
    }
    if (!options_.links_images()) return;
    for (const Surface& surface : compiled_.blueprint->kit().surfaces()) add_pictures_of_prop(surface);
  }

  void add_import_settings() {
    for (const PlannedFile& picture : std::vector(asset_.files)) {  // It grows meanwhile.
      if (picture.role != FileRole::Map && picture.role != FileRole::MeshMap &&
          picture.role != FileRole::PropMap)
        continue;
      add_at(picture.path + ".import",
             {.role = FileRole::ImportSettings, .usage = picture.usage, .certain = false});
    }
  }

  PlannedAsset& asset_;
  const CompiledAsset& compiled_;
  const Compilation& own_;
  const BuildOptions& options_;
};

}  // namespace

void list_files(PlannedAsset& asset, const PlannedBuild& plan, std::span<const SizedCompilation> sizes) {
  FileLister(asset, plan.options).run(plan.exports, sizes);
}

}  // namespace tilewright
