#include <fmt/format.h>

#include <algorithm>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/gather_sprites.hpp"
#include "app/repak_file.hpp"
#include "app/staging.hpp"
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

std::string format_of(const Arguments& arguments) {
  if (!arguments.format.empty()) return arguments.format;
  const std::string extension = lower_case(fs::path(arguments.output).extension().string());
  if (extension != ".json" && extension != ".tsj")
    throw UsageError("the output must end in .json or .tsj, unless --format names its format");
  return extension == ".tsj" ? "tiled" : "texturepacker";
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
  if (fs::exists(output)) options.previous = read_whole_file(output, 16 * kMaxSourceBytes);
  Tileset tileset = make_tileset(atlas, options);
  write_pictures(tileset.sprites, tileset.layout, output, staging);
  staging.write(output, tileset.json);
  return std::move(tileset.layout);
}

AtlasLayout write_repak(const Atlas& atlas, const Arguments& arguments, Staging& staging) {
  const fs::path output = arguments.output;
  const DdsFormat format = arguments.compression == "bc3"   ? DdsFormat::Bc3
                           : arguments.compression == "bc1" ? DdsFormat::Bc1
                                                            : DdsFormat::Plain;
  AtlasLayout layout = pack_sprites(atlas, {.gutter = arguments.gutter, .block = 4, .power_of_two = true});
  repak::MapOptions options{repak::clean_path(output.stem().string()),
                            {},
                            arguments.repak_version,
                            arguments.format == "repak-1.3"};
  for (const Usage usage : kAtlasMaps) {
    const std::optional<Image> image = compose(atlas.sprites, layout, usage);
    if (!image) continue;
    const std::string& path =
        options.textures.emplace_back(fmt::format("rui/{}{}", options.name, suffix_of(usage)));
    staging.write(output.parent_path() / repak::kAssetsFolder / (path + ".dds"),
                  encode_dds({&*image, 1}, encoding_of(usage), format));
  }
  staging.write(output, repak::write_map(atlas.sprites, layout, options));
  fs::create_directories(output.parent_path() / repak::kOutputFolder);
  return layout;
}

void unpack(Session& session) {
  std::vector<std::pair<fs::path, repak::Sheet>> sheets;
  for (const fs::path map : session.arguments().inputs) {
    for (repak::Sheet& sheet : read_repak_file(session, map))
      sheets.emplace_back(map.parent_path() / sheet.file, sheet);
  }
  if (session.failed()) return;
  Staging staging(session.files_read());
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
  const std::string format = format_of(arguments);
  if (printable(arguments.output) != arguments.output)
    throw UsageError("the output's name has a control character or is not UTF-8");
  // An atlas may be written into the folder that it packs, but only over pictures that an atlas made.
  std::set<fs::path> own_files;
  for (const Usage usage : kAtlasMaps) {
    if (fs::exists(arguments.output))
      own_files.insert(real_path(picture_path(arguments.output, suffix_of(usage))));
  }
  const Atlas sprites = gather_sprites(session, format == "tiled", own_files);
  if (session.failed()) return;
  Staging staging(session.files_read());
  const auto write = format == "tiled"           ? write_tileset
                     : format == "texturepacker" ? write_texture_packer
                                                 : write_repak;
  const AtlasLayout layout = write(sprites, arguments, staging);
  staging.commit();
  print_out(fmt::format("packed {} pictures into {} x {}: {}\n", layout.areas.size(), layout.width,
                        layout.height, arguments.output));
}

}  // namespace tilewright::app
