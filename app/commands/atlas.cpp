#include <fmt/format.h>

#include <algorithm>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/gather_sprites.hpp"
#include "app/output/provenance.hpp"
#include "app/output/staging.hpp"
#include "app/reach.hpp"
#include "app/repak_file.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"
#include "runtime/atlas/tileset.hpp"
#include "runtime/codec/dds.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;

fs::path picture_path(const fs::path& description, std::string_view suffix) {
  return description.parent_path() / fmt::format("{}{}.png", description.stem().string(), suffix);
}

/// A description that is written again stays what it is.
std::string format_of(const Arguments& arguments, Provenance previous) {
  if (!arguments.format.empty()) {
    if (arguments.format == "tiled") {
      require_extension(arguments.output, {".tsj", ".json"});
    } else {
      require_extension(arguments.output, {".json"});
    }
    return arguments.format;
  }
  const std::string extension = lower_case(fs::path(arguments.output).extension().string());
  if (extension != ".json" && extension != ".tsj") throw UsageError("the output must end in .json or .tsj");
  if (extension == ".tsj" || previous == Provenance::Tileset) return "tiled";
  return previous == Provenance::Repak        ? "repak"
         : previous == Provenance::NewerRepak ? "repak-1.3"
                                              : "texturepacker";
}

AtlasLayout pack_sprites(const Atlas& atlas, const PackOptions& options) {
  std::vector<Rect> areas;
  areas.reserve(atlas.sprites.size());
  for (const Sprite& sprite : atlas.sprites) areas.push_back({0, 0, sprite.width(), sprite.height()});
  return pack(std::move(areas), options);
}

void write_pictures(std::span<const Sprite> sprites, const AtlasLayout& layout, const fs::path& output,
                    Staging& staging) {
  for (const Usage usage : kAtlasMaps) {
    if (const std::optional<Image> image = compose(sprites, layout, usage))
      staging.write(picture_path(output, suffix_of(usage)), encode_png(*image, encoding_of(usage)));
  }
}

AtlasLayout write_texture_packer(const Atlas& atlas, const Arguments& arguments, Staging& staging) {
  AtlasLayout layout =
      pack_sprites(atlas, {.gutter = arguments.gutter, .power_of_two = arguments.power_of_two});
  write_pictures(atlas.sprites, layout, arguments.output, staging);
  staging.write(arguments.output,
                texture_packer_json(atlas, layout, picture_path(arguments.output, "").filename().string()));
  return layout;
}

AtlasLayout write_tileset(const Atlas& atlas, const Arguments& arguments, Staging& staging) {
  const fs::path output = arguments.output;
  TilesetOptions options{
      output.stem().string(), arguments.gutter, {arguments.tile_size, arguments.tile_size}};
  if (fs::exists(output) &&
      (provenance_of(output) == Provenance::Tileset || !(arguments.force || is_ours(provenance_of(output)))))
    options.previous = read_whole_file(output, 16 * kMaxSourceBytes);
  Tileset tileset = make_tileset(atlas, options);
  write_pictures(tileset.sprites, tileset.layout, output, staging);
  staging.write(output, tileset.json);
  return std::move(tileset.layout);
}

AtlasLayout write_repak(const Atlas& atlas, const Arguments& arguments, bool newer_dialect,
                        Staging& staging) {
  const fs::path output = arguments.output;
  const DdsFormat format = arguments.compression == "bc3"   ? DdsFormat::Bc3
                           : arguments.compression == "bc1" ? DdsFormat::Bc1
                                                            : DdsFormat::Plain;
  AtlasLayout layout = pack_sprites(atlas, {.gutter = arguments.gutter, .block = 4, .power_of_two = true});
  repak::MapOptions options{
      repak::clean_path(output.stem().string()), {}, arguments.repak_version, newer_dialect};
  for (const Usage usage : kAtlasMaps) {
    const std::optional<Image> image = compose(atlas.sprites, layout, usage);
    if (!image) continue;
    const std::string& path =
        options.textures.emplace_back(fmt::format("rui/{}{}", options.name, suffix_of(usage)));
    staging.write(output.parent_path() / repak::kAssetsFolder / (path + ".dds"),
                  encode_dds({&*image, 1}, encoding_of(usage), format));
  }
  staging.write(output, repak::write_map(atlas.sprites, layout, options));

  return layout;
}

void unpack(Session& session) {
  std::vector<std::pair<fs::path, repak::Sheet>> sheets;
  for (const fs::path map : session.arguments().inputs) {
    for (repak::Sheet& sheet : read_repak_file(session, map))
      sheets.emplace_back(map.parent_path() / sheet.file, sheet);
  }
  if (session.failed()) return;
  report_idle_options(session, {});
  Staging staging(session.staging_options());
  for (const auto& [file, sheet] : sheets) {
    Image image;
    try {
      // The largest plain atlas is 1 GiB without its header.
      image = decode_dds(read_whole_file(file, std::size_t{1} << 31));
    } catch (const Error& error) {
      throw Error(fmt::format("cannot unpack {}: {}", file.string(), error.what()));
    }
    for (auto [path, area] : sheet.entries) {
      std::ranges::replace(path, '\\', '/');
      if (const std::string_view problem = path_problem(path); !problem.empty())
        throw Error(fmt::format("the entry '{}' cannot name a file: {}", path, problem));
      if (area.x + area.width > image.width() || area.y + area.height > image.height())
        throw Error(fmt::format("{} changed while it was read", file.string()));
      staging.write(fs::path(session.arguments().output) / (path + ".png"),
                    encode_png(image.crop(area), Encoding::Srgb));
    }
  }
  print_out(fmt::format("unpacked {} pictures into {}\n", staging.commit(), session.arguments().output));
}

}  // namespace

void atlas(Session& session) {
  const Arguments& arguments = session.arguments();
  if (arguments.unpack) return unpack(session);
  const Provenance previous = provenance_of(arguments.output);
  const std::string format = format_of(arguments, previous);
  if (printable(arguments.output) != arguments.output)
    throw UsageError("the output's name has a control character or is not UTF-8");
  // An atlas may be written into the folder that it packs, but only over pictures that an atlas made.
  std::set<fs::path> own_files;
  for (const Usage usage : kAtlasMaps) {
    const fs::path picture = picture_path(arguments.output, suffix_of(usage));
    if (previous > Provenance::Output && is_ours(provenance_of(picture)))
      own_files.insert(real_path(picture));
  }
  const Atlas sprites = gather_sprites(session, format, own_files);
  if (session.failed()) return;
  Staging staging(session.staging_options());
  const AtlasLayout layout = format == "tiled" ? write_tileset(sprites, arguments, staging)
                             : format == "texturepacker"
                                 ? write_texture_packer(sprites, arguments, staging)
                                 : write_repak(sprites, arguments, format == "repak-1.3", staging);
  staging.commit();
  if (format.starts_with("repak"))
    fs::create_directories(fs::path(arguments.output).parent_path() / repak::kOutputFolder);
  print_out(fmt::format("packed {} pictures into {} x {}: {}\n", layout.areas.size(), layout.width,
                        layout.height, arguments.output));
}

}  // namespace tilewright::app
