#include "pipeline/output/provenance.hpp"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "compiler/project/reader.hpp"
#include "grammar/text.hpp"
#include "runtime/atlas/repak.hpp"
#include "runtime/codec/dds.hpp"
#include "runtime/codec/ktx2.hpp"
#include "runtime/codec/png.hpp"
#include "runtime/codec/webp.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;
using SortedJson = nlohmann::json;

constexpr std::size_t kStartBytes = 1024;
constexpr std::size_t kMostJsonBytes = std::size_t{256} << 20;

Provenance of_signed(std::string_view start, std::string_view magic, bool is_signed) {
  return is_signed                  ? Provenance::Output
         : start.starts_with(magic) ? Provenance::Foreign
                                    : Provenance::Damaged;
}

bool has(const SortedJson& json, const std::string& pointer, std::string_view text) {
  const SortedJson::json_pointer at(pointer);
  return json.contains(at) && json[at].is_string() && json[at].get_ref<const std::string&>() == text;
}

bool has_named_tile(const SortedJson& tileset) {
  if (!tileset.contains("tiles")) return false;
  for (const SortedJson& tile : tileset["tiles"]) {
    if (!tile.contains("properties")) continue;
    for (const SortedJson& property : tile["properties"]) {
      if (has(property, "/name", "name")) return true;
    }
  }
  return false;
}

Provenance of_json(const fs::path& file) {
  const SortedJson json = SortedJson::parse(read_whole_file(file, kMostJsonBytes), nullptr, false, true);
  if (json.is_discarded()) return Provenance::Damaged;
  if (has(json, "/tilewright", "asset/1")) return Provenance::Output;
  if (has(json, "/meta/app", "tilewright")) return Provenance::TexturePacker;
  if (has(json, "/type", "tileset") && has_named_tile(json)) return Provenance::Tileset;
  if (!has(json, "/assetsDir", repak::kAssetsFolder) || !has(json, "/outputDir", repak::kOutputFolder) ||
      !json.contains("files"))
    return Provenance::Foreign;
  // A map to which other assets were added is its user's.
  const SortedJson& assets = json["files"];
  for (const auto& [key, dialect] :
       {std::pair("/$type", Provenance::Repak), std::pair("/_type", Provenance::NewerRepak)}) {
    const auto count = [&, &type_key = key](std::string_view type) {
      return std::count_if(assets.begin(), assets.end(),
                           [&](const SortedJson& asset) { return has(asset, type_key, type); });
    };
    if (count("uimg") == 1 && count("txtr") + 1 == std::ssize(assets) &&
        assets.size() <= kAtlasMaps.size() + 1)
      return dialect;
  }
  return Provenance::Foreign;
}

bool is_own_glb(const fs::path& file, std::string_view start) {
  constexpr std::size_t kJsonLengthAt = 12;
  constexpr std::size_t kJsonAt = 20;
  if (!start.starts_with("glTF") || start.size() < kJsonAt) return false;
  std::uint32_t length = 0;
  std::memcpy(&length, start.data() + kJsonLengthAt, sizeof length);
  return read_file(file, kJsonAt + length).find(R"("generator":"tilewright")") != std::string::npos;
}

/// The first word of each of the first lines.
std::string keywords_of(std::string_view start) {
  std::string words;
  for (const std::string_view line : split(start, '\n'))
    words.append(line.substr(0, line.find(' '))).append(" ");
  return words;
}

/// Whether `name` is that of a manifest of ours, with `suffix` and more in place of its extension.
bool belongs_to_manifest(const fs::path& name, std::string_view suffix) {
  const std::string stem = name.stem().string();
  const std::size_t at = stem.rfind(suffix);
  return at != std::string::npos &&
         provenance_of(name.parent_path() / (stem.substr(0, at) + ".json")) == Provenance::Output;
}

/// Other programs begin with a comment, and list all the positions before the first UV.
bool is_own_obj(const fs::path& name, std::string_view start) {
  const std::string words = keywords_of(start);
  if (words.starts_with("mtllib o v vt vn ") || trim(words) == "mtllib o" || trim(words) == "mtllib")
    return true;
  return start.starts_with("v ") &&
         (belongs_to_manifest(name, "_collision") || belongs_to_manifest(name, "_nav"));
}

bool is_own_mtl(std::string_view start) {
  const std::string words = keywords_of(start);
  return words.starts_with("newmtl Ns Kd Ks Ke d illum Pr Pm ") ||
         words.starts_with("newmtl Kd Ks Ke d illum ");
}

}  // namespace

Provenance provenance_of(const fs::path& file, const fs::path& name) try {
  if (name.empty()) return provenance_of(file, file);
  const std::string extension = lower_case(name.extension().string());
  if (extension == ".json" || extension == ".tsj" || extension.empty()) return of_json(file);
  const std::string start = read_file(file, kStartBytes);
  if (extension == ".dds") return of_signed(start, "DDS ", is_own_dds(start));
  if (extension == ".ktx2") return of_signed(start, "\xABKTX", is_own_ktx2(start));
  if (extension == ".webp")
    return of_signed(start, "RIFF", is_own_webp(read_whole_file(file, kMostJsonBytes)));
  if (extension == ".import")
    return start.starts_with(kImportSignature) ? Provenance::Output : Provenance::Foreign;
  if (extension == ".glb") return of_signed(start, "glTF", is_own_glb(file, start));
  if (extension == ".vda") return start.starts_with("VDA1") ? Provenance::Output : Provenance::Damaged;
  if (extension == ".obj") return is_own_obj(name, start) ? Provenance::Output : Provenance::Foreign;
  if (extension == ".mtl") return is_own_mtl(start) ? Provenance::Output : Provenance::Foreign;
  if (extension == ".hdr") return of_signed(start, "#?", belongs_to_manifest(name, "_light"));
  if (extension == ".bin") return start.starts_with("TWP1") ? Provenance::Output : Provenance::Foreign;
  // A prop's picture is copied as it is.
  if (belongs_to_manifest(name, "_prop")) return Provenance::Output;
  return extension == ".png" ? of_signed(start, "\x89PNG", is_own_png(start)) : Provenance::Foreign;
} catch (const Error&) {
  return Provenance::Foreign;
}

}  // namespace tilewright
