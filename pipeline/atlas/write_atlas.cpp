#include "pipeline/atlas/write_atlas.hpp"

#include <fmt/format.h>

#include "pipeline/output/provenance.hpp"
#include "pipeline/output/staging.hpp"
#include "pipeline/sources/folder_walk.hpp"
#include "runtime/atlas/repak.hpp"
#include "runtime/atlas/tileset.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

fs::path picture_path(const fs::path& description, Usage usage) {
  return description.parent_path() / fmt::format("{}{}.png", description.stem().string(), suffix_of(usage));
}

AtlasLayout pack_sprites(const Atlas& atlas, const PackOptions& options) {
  std::vector<Rect> areas;
  areas.reserve(atlas.sprites.size());
  for (const Sprite& sprite : atlas.sprites) areas.push_back({0, 0, sprite.width(), sprite.height()});
  return pack(std::move(areas), options);
}

void write_sheets(std::span<const Sprite> sprites, const AtlasLayout& layout, const fs::path& output,
                  Staging& staging) {
  for (const Usage usage : kAtlasMaps) {
    if (const std::optional<Image> image = compose(sprites, layout, usage))
      staging.write(picture_path(output, usage), encode_png(*image, encoding_of(usage)));
  }
}

AtlasLayout write_texture_packer(const Atlas& atlas, const AtlasOptions& options, Staging& staging) {
  AtlasLayout layout = pack_sprites(atlas, {.gutter = options.gutter, .power_of_two = options.power_of_two});
  write_sheets(atlas.sprites, layout, options.output, staging);
  const std::string picture = picture_path(options.output, Usage::BaseColor).filename().string();
  staging.write(options.output, texture_packer_json(atlas, layout, picture));
  return layout;
}

AtlasLayout write_tileset(const Atlas& atlas, const AtlasOptions& options, Staging& staging) {
  TilesetOptions tiles{
      options.output.stem().string(), options.gutter, {options.tile_size, options.tile_size}};
  const Provenance previous = provenance_of(options.output);
  const bool starts_afresh = previous != Provenance::Tileset && (options.force || is_ours(previous));
  if (fs::exists(options.output) && !starts_afresh)
    tiles.previous = read_whole_file(options.output, 16 * kMaxSourceBytes);
  Tileset tileset = make_tileset(atlas, tiles);
  write_sheets(tileset.sprites, tileset.layout, options.output, staging);
  staging.write(options.output, tileset.json);
  return std::move(tileset.layout);
}

AtlasLayout write_repak(const Atlas& atlas, const AtlasOptions& options, Staging& staging) {
  AtlasLayout layout = pack_sprites(atlas, {.gutter = options.gutter, .block = 4, .power_of_two = true});
  repak::MapOptions map{.name = repak::clean_path(options.output.stem().string()),
                        .version = options.repak_version,
                        .newer_dialect = options.format == AtlasFormat::NewerRepak};
  for (const Usage usage : kAtlasMaps) {
    const std::optional<Image> image = compose(atlas.sprites, layout, usage);
    if (!image) continue;
    const std::string& path = map.textures.emplace_back(fmt::format("rui/{}{}", map.name, suffix_of(usage)));
    staging.write(options.output.parent_path() / repak::kAssetsFolder / (path + ".dds"),
                  encode_dds({&*image, 1}, encoding_of(usage), options.compression));
  }
  staging.write(options.output, repak::write_map(atlas.sprites, layout, map));
  return layout;
}

}  // namespace

std::optional<AtlasFormat> format_of_atlas(const fs::path& description) {
  switch (provenance_of(description)) {
    case Provenance::TexturePacker: return AtlasFormat::TexturePacker;
    case Provenance::Tileset: return AtlasFormat::Tiled;
    case Provenance::Repak: return AtlasFormat::Repak;
    case Provenance::NewerRepak: return AtlasFormat::NewerRepak;
    case Provenance::Foreign:
    case Provenance::Damaged:
    case Provenance::Output: break;
  }
  return std::nullopt;
}

std::set<fs::path> pictures_of_atlas(const fs::path& description) {
  std::set<fs::path> pictures;
  if (!format_of_atlas(description)) return pictures;
  for (const Usage usage : kAtlasMaps) {
    const fs::path picture = picture_path(description, usage);
    if (is_ours(provenance_of(picture))) pictures.insert(real_path(picture));
  }
  return pictures;
}

AtlasLayout write_atlas(const Atlas& atlas, const AtlasOptions& options, std::set<fs::path> inputs) {
  Staging staging({.inputs = std::move(inputs), .force = options.force});
  AtlasLayout layout;
  switch (options.format) {
    case AtlasFormat::TexturePacker: layout = write_texture_packer(atlas, options, staging); break;
    case AtlasFormat::Tiled: layout = write_tileset(atlas, options, staging); break;
    case AtlasFormat::Repak:
    case AtlasFormat::NewerRepak: layout = write_repak(atlas, options, staging); break;
  }
  staging.commit();
  if (options.is_repak()) fs::create_directories(options.output.parent_path() / repak::kOutputFolder);
  return layout;
}

}  // namespace tilewright
