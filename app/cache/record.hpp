#pragma once
#include "app/cache/trace.hpp"
#include "geometry/export/maps.hpp"

namespace tilewright::app {

/// The folder under an output folder that holds its record and unfinished files.
inline constexpr std::string_view kCacheFolder = ".tilewright";

/// What a build wrote for one asset.
struct AssetRecord {
  std::string options;  ///< A digest of those that the files depend on.
  std::string key;      ///< A digest of those, the compiler, and all that the asset read.
  std::map<std::string, std::string> files;  ///< Stamps, by path from the output folder.
  SurfaceMaps maps;                          ///< Those of the files that a mesh can wear.
  bool needs_baking = false;                 ///< A GLB needs other images than those files hold.
  std::string crowding;                      ///< The warning about too many lights, if there was one.
  std::set<std::string> owners;              ///< Digests of the lists of inputs whose builds include it.

  [[nodiscard]] bool is_intact(const std::filesystem::path& folder) const;
};

/// The last build as a whole.
struct RunRecord {
  std::string key;  ///< A digest of the compiler, the command line and the files that it found.
  std::map<std::string, std::vector<Observation>> roots;  ///< By path from the output folder.
  std::vector<std::string> aliases;
  std::vector<Diagnostic> warnings;
};

struct BuildRecord {
  RunRecord run;
  std::map<std::string, AssetRecord> assets;  ///< By alias.

  /// Empty if there is none or it is damaged, which only costs a rebuild.
  static BuildRecord load(const std::filesystem::path& file);
  /// From what follows the checksum. Throws `Error` if it is cut short.
  static BuildRecord from_body(std::string_view body);
  [[nodiscard]] std::string bytes() const;
};

}  // namespace tilewright::app
