#pragma once
#include <set>

#include "runtime/atlas/atlas.hpp"
#include "runtime/codec/dds.hpp"

namespace tilewright {

enum class AtlasFormat : std::uint8_t { TexturePacker, Tiled, Repak, NewerRepak };

struct AtlasOptions {
  std::filesystem::path output;  ///< The description. The pictures go beside it.
  AtlasFormat format = AtlasFormat::TexturePacker;
  bool force = false;
  int gutter = 2;
  bool power_of_two = false;
  int tile_size = 0;  ///< 0 for the previous tileset's, or else the commonest.
  GpuFormat compression = GpuFormat::Bc3;
  int repak_version = 7;

  [[nodiscard]] bool is_repak() const {
    return format == AtlasFormat::Repak || format == AtlasFormat::NewerRepak;
  }
};

/// That of the description that an atlas of ours left at this path, if one did.
std::optional<AtlasFormat> format_of_atlas(const std::filesystem::path& description);

/// The real paths of that atlas's pictures. An atlas may be written into the folder that it packs, and leaves
/// them out.
std::set<std::filesystem::path> pictures_of_atlas(const std::filesystem::path& description);

/// Writes all its files or none. `inputs` are real paths that must not be replaced.
AtlasLayout write_atlas(const Atlas& atlas, const AtlasOptions& options,
                        std::set<std::filesystem::path> inputs);

}  // namespace tilewright
