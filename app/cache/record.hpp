#pragma once
#include "app/cache/trace.hpp"
#include "app/output/digest.hpp"
#include "geometry/export/maps.hpp"

namespace tilewright::app {

/// The folder under an output folder that holds its record and unfinished files.
inline constexpr std::string_view kCacheFolder = ".tilewright";

using Receipts = std::map<std::string, Receipt>;  ///< By path from the output folder.

/// What builds wrote for one asset.
struct AssetRecord {
  std::string formats;  ///< A digest of the options that decide which files it has.
  std::string key;      ///< A digest of the compiler, the options, and all that the asset read.
  Receipts files;
  SurfaceMaps maps;                               ///< Those of the files that a mesh can wear.
  bool needs_baking = false;                      ///< A GLB needs other images than those files hold.
  std::map<std::string, Receipts> other_formats;  ///< Such as an OBJ beside a GLB. These go with the asset.
  std::set<std::string> owners;                   ///< The keys of the commands whose builds include it.

  [[nodiscard]] bool is_intact(const std::filesystem::path& folder) const;
};

/// A path in two forms, so that it is known again whether the output folder is copied alone or with its
/// inputs.
struct Location {
  std::string from_output;
  std::string absolute;  ///< A digest.

  [[nodiscard]] bool is(const Location& other) const {
    return from_output == other.from_output || absolute == other.absolute;
  }
};

/// What a build was given.
struct CommandRecord {
  Location root;
  std::vector<Location> inputs;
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
  std::map<std::string, CommandRecord> commands;

  /// Empty if there is none or it is damaged, which only costs a rebuild.
  static BuildRecord load(const std::filesystem::path& file);
  /// From what follows the checksum. Throws `Error` if it is cut short.
  static BuildRecord from_body(std::string_view body);
  [[nodiscard]] std::string bytes() const;
};

}  // namespace tilewright::app
