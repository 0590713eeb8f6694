#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "grammar/text.hpp"
#include "runtime/atlas/repak.hpp"

namespace tilewright::repak {

std::uint64_t hash(std::string_view path) {
  std::uint64_t h = 0;
  for (std::size_t at = 0; at <= path.size(); at += 4) {
    std::uint64_t word = 0;
    for (unsigned shift = 0; const char c : path.substr(at, 4)) {
      word |= std::uint64_t{static_cast<std::uint8_t>(c == '\\' ? '/' : c) & 0xDFU} << shift;
      shift += 8;
    }
    h = 0x633D5F1 * h + ((0xFB8C4D96501 * word) >> 24U);
    if (at + 4 <= path.size()) h ^= h >> 61U;
  }
  return h - 0xAE502812AA7333 * path.size();
}

std::uint32_t entry_hash(std::string_view path) {
  const std::uint64_t whole = hash(path);
  return static_cast<std::uint32_t>(whole ^ (whole >> 32U));
}

std::string clean_path(std::string_view name) {
  std::string path = lower_case(name);
  for (char& c : path) c = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '/' ? c : '_';
  return path;
}

std::string write_map(std::span<const Sprite> sprites, const AtlasLayout& layout, const MapOptions& options) {
  if (sprites.size() > 0xFFFF) throw Error("a RePak atlas holds at most 65,535 pictures");
  const bool newer = options.newer_dialect;
  const std::string extension = newer ? ".rpak" : "";
  const auto asset = [&](std::string_view type, const std::string& path) {
    return nlohmann::ordered_json{{newer ? "_type" : "$type", type},
                                  {newer ? "_path" : "path", path + extension}};
  };
  nlohmann::ordered_json files = nlohmann::ordered_json::array();
  // In the newer dialect the uimg adds its own picture.
  for (const std::string& texture : std::span(options.textures).subspan(newer ? 1 : 0)) {
    files.push_back(asset("txtr", texture));
    files.back()[newer ? "$disableStreaming" : "disableStreaming"] = true;
  }
  nlohmann::ordered_json sheet = asset("uimg", "rui/atlas/" + options.name);
  sheet["atlas"] = options.textures.at(0) + extension;
  std::map<std::uint32_t, std::string_view> names;
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    const std::string path = clean_path(sprites[i].name);
    if (const auto [first, added] = names.emplace(entry_hash(path), sprites[i].name); !added)
      throw Error(
          fmt::format("RePak would give '{}' and '{}' one hash; rename one", first->second, sprites[i].name));
    const Rect area = layout.areas[i];
    sheet[newer ? "images" : "textures"].push_back(
        {{"path", path}, {"width", area.width}, {"height", area.height}, {"posX", area.x}, {"posY", area.y}});
  }
  files.push_back(std::move(sheet));
  return nlohmann::ordered_json{{"name", options.name},
                                {"assetsDir", kAssetsFolder},
                                {"outputDir", kOutputFolder},
                                {"version", options.version},
                                {"files", files}}
             .dump(2) +
         "\n";
}

}  // namespace tilewright::repak
