#include "pipeline/files/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/world/map_spec.hpp"
#include "grammar/text.hpp"
#include "pipeline/files/built_in_exports.hpp"
#include "pipeline/files/list_files.hpp"
#include "runtime/codec/webp.hpp"

namespace tilewright {
namespace {

/// Letter case is ignored, since the output may be copied to a file system that ignores it. A picture that a
/// mesh may never need is left for the sink to refuse.
Diagnostics find_clashes(const PlannedBuild& plan) {
  Diagnostics clashes;
  const std::string advice =
      plan.options.file_set ? fmt::format("; change the path in {}", plan.options.file_set->path) : "";
  std::map<std::string, const CompiledAsset*> writers;
  for (const PlannedAsset& asset : plan.assets) {
    for (const PlannedFile& file : asset.files) {
      const bool is_shared = file.role == FileRole::PropMap && file.path.starts_with(kPropsFolder);
      if (file.role == FileRole::MeshMap || file.role == FileRole::ImportSettings || is_shared) continue;
      const auto [first, added] = writers.try_emplace(lower_case(file.path), asset.compiled);
      if (added) continue;
      clashes.report_file(Code::Duplicate, asset.compiled->asset.document->source.name(),
                          first->second == asset.compiled
                              ? fmt::format("this would write {} twice{}", file.path, advice)
                              : fmt::format("this and {} would both write {}{}",
                                            first->second->asset.document->source.name(), file.path, advice));
      break;
    }
  }
  return clashes;
}

CompileSettings settings_for(const BuildOptions& options, const Export& maps) {
  Options textures = options.texture_options();
  const std::optional<NormalGreen> green = options.green == Green::AsTargetWants ? maps.green
                                           : options.green == Green::Up          ? NormalGreen::Up
                                                                                 : NormalGreen::Down;
  textures.green_as_authored = !green;
  if (green == NormalGreen::Down) textures.usages.push_back(Usage::NormalGreenDown);
  return {.purpose = Purpose::Build,
          .options = std::move(textures),
          .limits_lights = target_for(options.engine).limits_lights,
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

/// What goes wrong only at one of those sizes is the asset's error.
std::vector<SizedCompilation> compile_sizes(CompiledAsset& compiled, Options options, PlannedBuild& plan) {
  std::vector<SizedCompilation> all;
  Compilation& own = compiled.compilation;
  if (!own.has_images()) return all;
  for (const int size : plan.exports[0].sizes) {
    options.longer_side = size;
    const bool is_own = size == std::max(own.info.width, own.info.height);
    const Compilation& sized =
        is_own ? own : plan.other_sizes.emplace_back(compiled.baker->compile(compiled.asset, options));
    if (sized.has_images()) {
      all.push_back({size, &sized});
    } else {
      own.diagnostics.add(sized.diagnostics);
    }
  }
  return all;
}

void check_webp_sizes(const PlannedAsset& asset, Diagnostics& diagnostics) {
  for (const auto& [compilation, files] : asset.loose) {
    const Bake sheet = sheet_layout(compilation->info);
    const int side = std::max(sheet.columns * sheet.info.width, sheet.rows * sheet.info.height);
    for (const auto& [spec, path] : files) {
      if (spec->format == FileFormat::Webp && side > kMaxWebpSide)
        diagnostics.report_file(
            Code::Limit, asset.compiled->asset.document->source.name(),
            fmt::format("{} would be {} pixels a side, and a WebP holds at most 16,383", path, side));
    }
  }
}

}  // namespace

const PlannedFile* PlannedAsset::find(FileRole role, Usage usage, int surface) const {
  const auto found = std::ranges::find_if(files, [&](const PlannedFile& file) {
    return file.role == role && file.usage == usage && file.surface == surface;
  });
  return found == files.end() ? nullptr : &*found;
}

std::string path_from(std::string_view alias, std::string_view path) {
  const std::filesystem::path top = ".";
  return (top / path).lexically_relative((top / alias).parent_path()).generic_string();
}

PlannedBuild plan_files(std::span<const Input> inputs, const BuildOptions& options) {
  options.check();
  PlannedBuild plan{options, exports_for(options)};
  const CompileSettings settings = settings_for(options, plan.exports[0]);
  plan.compiled = compile_assets(for_each_seed(inputs, options.seeds), settings);
  if (options.mesh_format == MeshFormat::Obj && options.light != LightQuality::Off)
    std::ranges::for_each(plan.compiled, warn_of_unbaked_obj);
  for (CompiledAsset& compiled : plan.compiled) {
    // A surface that a Set made has no source of its own, so no other part of a build would write it.
    PlannedAsset& asset = plan.assets.emplace_back(
        PlannedAsset{&compiled, compiled.is_input || compiled.asset.is_only_worn || options.with_surfaces});
    list_files(asset, plan, compile_sizes(compiled, settings.options, plan));
    check_webp_sizes(asset, compiled.compilation.diagnostics);
  }
  plan.clashes = find_clashes(plan);
  return plan;
}

}  // namespace tilewright
