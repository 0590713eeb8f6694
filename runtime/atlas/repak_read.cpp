#include <fmt/format.h>

#include <algorithm>

#include "compiler/json/entry.hpp"
#include "runtime/atlas/repak.hpp"
#include "runtime/codec/dds.hpp"

namespace tilewright::repak {
namespace {

using Entries = std::vector<Entry>;
constexpr int kLargest = 0xFFFF;

/// A message of RePak's own.
std::nullopt_t refuse(const Entry& entry, const std::string& message) {
  return entry.error(message + " Exiting...");
}

struct Texture {
  std::string file;
  std::optional<DdsHeader> header;  // absent after an error
};

class MapReader {
 public:
  MapReader(const Entry& root, const FileReader& read) : root_(root), read_(read) {}

  std::vector<Sheet> run() {
    if (!root_.is(json::Kind::Object)) {
      root_.error("a RePak map is a JSON object");
      return {};
    }
    if (root_["version"].require("is required: 7 for Titanfall 2 or 8 for Apex Legends"))
      static_cast<void>(root_["version"].integer(7, 8));
    assets_ = root_["assetsDir"].text().value_or("");
    if (root_["files"].value() == nullptr) {
      root_.error("the map has no 'files', so its pak will be empty", Code::IgnoredField);
      return {};
    }
    if (!root_["files"].is(json::Kind::Array)) {
      refuse(root_["files"], "'files' field is not of required type 'array'.");
      return {};
    }
    const Entries files = *root_["files"].items();
    newer_ = std::ranges::any_of(files, [](const Entry& file) { return !file["_type"].absent(); });
    for (const std::string_view key : {"assetsDir", "outputDir"}) {
      if (newer_) root_[key].require(fmt::format("unable to find field \"{}\"", key));
    }
    for (const Entry& file : files) read_asset(file);
    return std::move(sheets_);
  }

 private:
  void read_asset(const Entry& file) {
    const Entry type = file[newer_ ? "_type" : "$type"];
    const Entry path = file[newer_ ? "_path" : "path"];
    if (!file.members() || !type.require() || !path.require()) return;
    const std::string kind = type.text().value_or("");
    const std::optional<std::string> name = path.text();
    if (name && kind == "txtr") textures_[hash(*name)] = read_texture(path, *name);
    if (name && kind == "uimg") read_sheet(file, *name);
  }

  [[nodiscard]] Texture read_texture(const Entry& where, const std::string& path) const {
    // RePak runs on Windows, so its maps have either kind of slash.
    const auto with_slashes = [](std::string text) {
      std::ranges::replace(text, '\\', '/');
      return text;
    };
    const std::string stem = path.substr(0, newer_ ? path.rfind(".rpak") : std::string::npos);
    Texture texture{join_path(with_slashes(assets_), with_slashes(stem) + ".dds")};
    const std::optional<std::string> bytes = read_(texture.file);
    const std::optional<DdsHeader> header = bytes ? read_dds_header(*bytes) : std::nullopt;
    const std::string start = fmt::format("Attempted to add txtr asset '{}'", path);
    if (!bytes) {
      refuse(where, fmt::format("Failed to find texture source file {}.", texture.file));
    } else if (!header) {
      refuse(where, start + " that was not a valid DDS file (invalid magic).");
    } else if (header->format == 0 && !header->extended) {
      refuse(where, start + " that was not using a supported DDS type.");
    } else if (const std::string name = unsupported_name(header->format); !name.empty()) {
      refuse(where, fmt::format("{} using unsupported DDS type '{}'.", start, name));
    } else {
      texture.header = header;
    }
    return texture;
  }

  /// RePak takes the typed colour formats up to BC7, but none in BGR order.
  static std::string unsupported_name(std::uint32_t format) {
    static const std::map<std::uint32_t, std::string_view> kNames{{0, "UNKNOWN"},
                                                                  {27, "R8G8B8A8_TYPELESS"},
                                                                  {70, "BC1_TYPELESS"},
                                                                  {73, "BC2_TYPELESS"},
                                                                  {76, "BC3_TYPELESS"},
                                                                  {79, "BC4_TYPELESS"},
                                                                  {82, "BC5_TYPELESS"},
                                                                  {85, "B5G6R5_UNORM"},
                                                                  {86, "B5G5R5A1_UNORM"},
                                                                  {87, "B8G8R8A8_UNORM"},
                                                                  {88, "B8G8R8X8_UNORM"},
                                                                  {89, "R10G10B10_XR_BIAS_A2_UNORM"},
                                                                  {90, "B8G8R8A8_TYPELESS"},
                                                                  {91, "B8G8R8A8_UNORM_SRGB"},
                                                                  {92, "B8G8R8X8_TYPELESS"},
                                                                  {93, "B8G8R8X8_UNORM_SRGB"},
                                                                  {94, "BC6H_TYPELESS"},
                                                                  {97, "BC7_TYPELESS"}};
    if (kNames.contains(format)) return fmt::format("DXGI_FORMAT_{}", kNames.at(format));
    return format > 99 ? std::to_string(format) : "";
  }

  [[nodiscard]] bool has(const Entry& object, std::string_view key, json::Kind kind,
                         const std::string& owner) const {
    const Entry field = object[key];
    if (field.is(kind)) return true;
    const std::string_view type = kind == json::Kind::String  ? "string"
                                  : kind == json::Kind::Array ? "array"
                                                              : "number";
    if (newer_) {
      field.error(fmt::format("unable to find field \"{}\" of type {}", key, type));
    } else {
      refuse(field, field.value() == nullptr
                        ? fmt::format("Required field '{}' not found for {}.", key, owner)
                        : fmt::format("'{}' field is not of required type '{}' for {}.", key, type, owner));
    }
    return false;
  }

  [[nodiscard]] std::optional<std::pair<std::string, Rect>> read_entry(const Entry& entry,
                                                                       const std::string& owner) const {
    if (!has(entry, "path", json::Kind::String, "a texture in " + owner)) return std::nullopt;
    const std::string path = *entry["path"].text();
    if (path.empty()) return entry["path"].error("the path is empty");
    std::vector<int> numbers;
    for (const std::string_view key : {"width", "height", "posX", "posY"}) {
      if (!has(entry, key, json::Kind::Number, fmt::format("texture '{}' in {}", path, owner))) continue;
      if (const auto number = entry[key].integer(key.starts_with("pos") ? 0 : 1, kLargest))
        numbers.push_back(static_cast<int>(*number));
    }
    if (numbers.size() < 4) return std::nullopt;
    return std::pair(path, Rect{numbers[2], numbers[3], numbers[0], numbers[1]});
  }

  [[nodiscard]] Texture atlas_of(const Entry& file, const std::string& name) const {
    const std::string path = *file["atlas"].text();
    const auto listed = textures_.find(hash(path));
    if (listed != textures_.end()) return listed->second;
    if (newer_) return read_texture(file["atlas"], path);
    refuse(file["atlas"], fmt::format("Atlas asset was not found when trying to add uimg asset '{}'. Make "
                                      "sure that the txtr is above the uimg in your map file.",
                                      name));
    return {};
  }

  void read_sheet(const Entry& file, const std::string& name) {
    const std::string owner = fmt::format("uimg asset '{}'", name);
    const std::string_view list = newer_ ? "images" : "textures";
    const bool has_atlas = has(file, "atlas", json::Kind::String, owner);
    if (!has(file, list, json::Kind::Array, owner)) return;
    const Entries entries = *file[list].items();
    if (entries.size() > kLargest) file[list].error("an atlas holds at most 65,535 entries", Code::Limit);
    const Texture texture = has_atlas ? atlas_of(file, name) : Texture{};
    const std::optional<DdsHeader>& header = texture.header;
    if (header && std::max(header->width, header->height) > kLargest)
      file["atlas"].error("the image is more than 65,535 pixels a side", Code::Limit);
    Sheet& sheet = sheets_.emplace_back(Sheet{texture.file});
    std::map<std::uint32_t, std::string> paths;
    for (const Entry& entry : entries) {
      const auto found = read_entry(entry, owner);
      if (!found) continue;
      const auto& [path, area] = sheet.entries.emplace_back(*found);
      if (const auto [first, added] = paths.emplace(entry_hash(path), path); !added)
        entry["path"].error(fmt::format("'{}' and '{}' have the same hash", first->second, path),
                            Code::Duplicate);
      if (header && (0U + area.x + area.width > header->width || 0U + area.y + area.height > header->height))
        entry.error(fmt::format("'{}' lies outside the {} x {} image", path, header->width, header->height));
    }
  }

  const Entry& root_;
  const FileReader& read_;
  std::string assets_;
  bool newer_ = false;
  std::map<std::uint64_t, Texture> textures_;
  std::vector<Sheet> sheets_;
};

}  // namespace

std::vector<Sheet> read_map(const Source& source, const FileReader& read, Diagnostics& diagnostics) {
  const std::optional<json::Value> json = json::parse(source, diagnostics);
  return json ? MapReader(Entry(*json, diagnostics), read).run() : std::vector<Sheet>();
}

}  // namespace tilewright::repak
