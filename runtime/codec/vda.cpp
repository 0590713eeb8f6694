#include "runtime/codec/vda.hpp"

#include <fmt/format.h>
#include <nettle/sha2.h>
#include <zlib.h>

#include <nlohmann/json.hpp>

#include "compiler/formats/stack.hpp"
#include "compiler/formats/terrain_map.hpp"
#include "runtime/codec/bytes.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/image/mips.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// Veduta reuses a cooked file only while this and the source's hash match its own.
constexpr std::string_view kCompiler = "veduta-asset/0.7.0";

void add_chunk(Bytes& file, std::string_view type, const std::string& payload) {
  const auto crc = [](uLong seed, std::string_view bytes) {
    return crc32_z(seed, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  };
  file.data += type;
  file.text(payload).u32(crc(crc(0, type), payload));
}

std::string meta_of(const Asset& asset, const std::string& name, const SourceReader& reader) {
  const Document& document = *asset.document;
  const std::set<std::string> dependencies =
      asset.stack() ? asset.stack()->images() : std::set<std::string>();
  sha256_ctx hash;
  sha256_init(&hash);
  const auto add = [&hash](std::string_view bytes) {
    sha256_update(&hash, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  };
  add(fmt::format("veduta-cook/1\n{}\nsource {} {}\n", kCompiler, document.path_in_assets,
                  document.source.bytes().size()));
  add(document.source.bytes());
  for (const std::string& path : dependencies) {
    const std::optional<std::string> bytes = reader.read(document.assets_folder, path, kMaxImageFileBytes);
    add(bytes ? fmt::format("dep {} {}\n{}", path, bytes->size(), *bytes)
              : fmt::format("missing {}\n", path));
  }
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  sha256_digest(&hash, digest.size(), digest.data());
  return nlohmann::json{{"compiler", kCompiler},
                        {"deps", dependencies},
                        {"kind", asset.stack() ? "texture" : "map"},
                        {"name", name},
                        {"source", document.path_in_assets},
                        {"source_hash", fmt::format("{:02x}", fmt::join(digest, ""))}}
      .dump();
}

void add_texture(Bytes& body, const Stack& stack, const Image& picture) {
  const std::vector<Image> levels = mip_chain(picture, stack.mipmaps);
  body.put(stack.tiling)
      .put<std::int64_t>(std::ssize(stack.layers))
      .u32(picture.width())
      .u32(picture.height())
      .u32(levels.size())
      .put(!stack.repeats());
  for (const Image& level : levels) body.u32(level.width()).u32(level.height()).raw(to_bgra8(level));
  body.u32(stack.grid[0]).u32(stack.grid[1]).u32(stack.clips.size());
  for (const auto& [name, clip] : stack.clips) {
    body.text(name).u32(clip.frames.size());
    for (const int frame : clip.frames) body.u32(frame);
    body.put(clip.fps).put(clip.loop).text(clip.next);
  }
  body.text(stack.play).put(stack.edge.has_value());
  if (const auto& edge = stack.edge)
    body.put<std::int64_t>(edge->priority).put(edge->width).put(edge->roughness).put(edge->seed);
  body.put(stack.autotile);
}

void add_map(Bytes& body, const TerrainMap& map) {
  const auto add_tags = [&body](const std::vector<std::string>& tags) {
    body.u32(tags.size());
    for (const std::string& tag : tags) body.text(tag);
  };
  body.u32(map.columns).u32(map.rows).put(map.tile).put(map.origin).u32(map.terrains.size());
  for (const TerrainMap::Terrain& terrain : map.terrains) {
    body.put(terrain.key).text(terrain.name).text(terrain.texture).text(terrain.material);
    add_tags(terrain.tags);
  }
  body.u32(map.layers.size());
  for (const TerrainMap::Sheet& sheet : map.layers)
    body.text(sheet.name).put(sheet.z).put<std::int64_t>(sheet.layer).raw(sheet.cells);
  body.u32(map.objects.size());
  for (const TerrainMap::Object& object : map.objects) {
    body.text(object.name).put(object.area);
    add_tags(object.tags);
    body.u32(object.properties.size());
    for (const auto& [key, value] : object.properties) {
      body.text(key).put(static_cast<std::uint8_t>(value.index()));
      if (const auto* text = std::get_if<std::string>(&value)) body.text(*text);
      if (const auto* number = std::get_if<double>(&value)) body.put(*number);
      if (const auto* flag = std::get_if<bool>(&value)) body.put(*flag);
    }
  }
}

}  // namespace

std::string encode_vda(const Asset& asset, const Image& picture, const SourceReader& reader) {
  const std::string name = fs::path(asset.document->path).stem().string();
  Bytes body;
  body.text(name);
  asset.stack() ? add_texture(body, *asset.stack(), picture) : add_map(body, *asset.terrain_map());
  Bytes file{"VDA1"};
  add_chunk(file, "META", meta_of(asset, name, reader));
  add_chunk(file, asset.stack() ? "TEXR" : "TMAP", body.data);
  return std::move(file.data);
}

}  // namespace tilewright
