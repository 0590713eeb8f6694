#pragma once
#include "runtime/atlas/atlas.hpp"

/// RePak maps, which describe the UI atlases of Titanfall 2 and Apex Legends.
namespace tilewright::repak {

inline constexpr std::string_view kAssetsFolder = "assets";
inline constexpr std::string_view kOutputFolder = "rpaks";

/// The id of a path. It ignores letter case and the direction of slashes.
std::uint64_t hash(std::string_view path);
/// All that a pak keeps of an entry's path.
std::uint32_t entry_hash(std::string_view path);

/// `name` in lower case, with `_` for each character that is no letter, digit, `-` or `/`.
std::string clean_path(std::string_view name);

struct MapOptions {
  std::string name;
  /// Paths under the assets folder, with no extension. The first is the atlas's picture.
  std::vector<std::string> textures;
  int version = 7;
  bool newer_dialect = false;  ///< That of RePak 1.3 and later.
};

/// Throws `Error` if RePak could not tell two sprites apart, or hold them all.
std::string write_map(std::span<const Sprite> sprites, const AtlasLayout& layout, const MapOptions& options);

/// A `uimg` asset.
struct Sheet {
  std::string file;  ///< The DDS file's path, from the map's folder.
  std::vector<std::pair<std::string, Rect>> entries;
};

/// At least the header of a DDS file, by its path from the map's folder; nothing if it is not there.
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

/// Checks a map of either dialect, with RePak's own messages where it has them.
std::vector<Sheet> read_map(const Source& source, const FileReader& read, Diagnostics& diagnostics);

}  // namespace tilewright::repak
