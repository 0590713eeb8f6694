#pragma once
#include <cstdint>
#include <filesystem>

/// Who made a file, judged by its bytes alone. So it also holds for a copy, for a build that keeps no record,
/// and for what any released version wrote.
namespace tilewright {

/// The first line of our `.import` files. Godot drops it when it takes one over.
inline constexpr std::string_view kImportSignature = "; Settings from tilewright.\n";

enum class Provenance : std::uint8_t {
  Foreign,
  Damaged,  ///< It is not even of the format that its name gives.
  Output,   ///< Any of ours but the following.
  TexturePacker,
  Tileset,
  Repak,
  NewerRepak,
};

/// The format is the one that `name` gives, by default the file's own name.
Provenance provenance_of(const std::filesystem::path& file, const std::filesystem::path& name = {});

inline bool is_ours(Provenance provenance) { return provenance >= Provenance::Output; }

}  // namespace tilewright
