#pragma once
#include "pipeline/files/asset_record.hpp"
#include "pipeline/sources/trace.hpp"

namespace tilewright {

/// The folder under an output folder that holds its record and unfinished files.
inline constexpr std::string_view kCacheFolder = ".tilewright";

/// What builds wrote for one asset.
struct CachedAsset {
  std::string formats;  ///< A digest of the options that decide which files it has.
  std::string key;      ///< A digest of the compiler, the options, and all that the asset read.
  AssetRecord made;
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
  std::map<std::string, CachedAsset> assets;  ///< By alias.
  std::map<std::string, CommandRecord> commands;

  /// Empty if there is none or it is damaged, which only costs a rebuild.
  static BuildRecord load(const std::filesystem::path& file);

  [[nodiscard]] std::string bytes() const;
};

}  // namespace tilewright
