
#include <fmt/format.h>

#include <filesystem>

#include "compiler/compile.hpp"
#include "compiler/formats/stack.hpp"
#include "compiler/formats/terrain_map.hpp"

namespace tilewright {
namespace {

/// The one file of this name anywhere under a folder of the assets directory.
const Document* find_named(Project& project, const Asset& map, const Entry& entry, const std::string& folder,
                           const std::string& file, Report& report) {
  const std::string& assets = map.document->assets_folder;
  const std::vector<std::string> found = project.find_files(assets, folder, file);
  if (found.size() == 1) return project.open(found[0], report, assets);
  report.dependencies.insert(join_path(assets, folder + "/" + file));
  entry.error(found.empty() ? fmt::format("there is no {} under {}/ in the assets directory", file, folder)
                            : fmt::format("both {} and {} have that name", found[0], found[1]),
              Code::Unresolved);
  return nullptr;
}

const Document* find_texture(Project& project, const Asset& map, const TerrainMap::Terrain& terrain,
                             Report& report) {
  Entry entry =
      terrain.source.reporting_to(report.diagnostics)[terrain.material.empty() ? "texture" : "material"];
  std::string texture = terrain.texture;
  if (!terrain.material.empty()) {
    const Document* material =
        find_named(project, map, entry, "materials", terrain.material + ".vmat", report);
    if (material == nullptr || !material->json) return nullptr;
    entry = Entry(*material->json, report.diagnostics)["texture"];
    if (entry.require("is required to draw a terrain")) texture = entry.name().value_or("");
  }
  return texture.empty() ? nullptr : find_named(project, map, entry, "textures", texture + ".vtex", report);
}

}  // namespace

void Compiler::compile_terrains(const Asset& asset, const Options& options, Compilation& result) const {
  const TerrainMap& map = *asset.terrain_map();
  TerrainSet set{.map = asset.as<TerrainMap>(), .tick = options.tick};
  const Options plain{
      .usages = {Usage::Picture}, .image_info = options.image_info, .optimise = options.optimise};
  for (const TerrainMap::Terrain& terrain : map.terrains) {
    const Document* texture = find_texture(project_, asset, terrain, result);
    if (texture == nullptr || texture->assets.empty()) continue;
    const Stack& stack = *set.stacks.emplace_back(texture->assets[0].as<Stack>());
    result.add(set.textures.emplace_back(compile(texture->assets[0], plain)));
    const auto [width, height] = stack.frame_size();
    set.cell = {std::max(set.cell[0], stack.autotile ? width / 6 : width),
                std::max(set.cell[1], stack.autotile ? height / 3 : height)};
  }
  const double scale = options.scale_for(1.0 * map.columns * set.cell[0], 1.0 * map.rows * set.cell[1]);
  for (int& side : set.cell) side = std::max(1, static_cast<int>(side * scale));
  const std::array size{1.0 * map.columns * set.cell[0], 1.0 * map.rows * set.cell[1]};
  if (std::max(size[0], size[1]) > kMaxSide) {
    Entry(*asset.document->json, result.diagnostics)["size"].error(
        fmt::format("the picture would be {} x {} pixels; the limit is {} a side, so use a smaller scale",
                    size[0], size[1], kMaxSide),
        Code::Limit);
  }
  if (result.diagnostics.has_errors()) return;
  result.info = {.name = std::filesystem::path(asset.alias).filename().string(),
                 .width = static_cast<int>(size[0]),
                 .height = static_cast<int>(size[1]),
                 .wrap = ir::Wrap::Clamp,
                 .tiling = false,
                 .mipmaps = false};
  for (const Usage usage : options.usages) {
    if (usage == Usage::Picture || usage == Usage::BaseColor) result.outputs.push_back({usage, 0, ""});
  }
  result.terrains = std::make_shared<const TerrainSet>(std::move(set));
}

}  // namespace tilewright
