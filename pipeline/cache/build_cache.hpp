#pragma once
#include "pipeline/cache/record.hpp"
#include "pipeline/files/plan.hpp"
#include "pipeline/output/staging.hpp"
#include "pipeline/sources/sources.hpp"

namespace tilewright {

/// Decides what a build can skip. First it asks whether the last run would repeat itself, which takes no
/// parsing; failing that, it compares each asset's key.
class BuildCache {
 public:
  /// A run is replayed only for a caller with the same `signature`.
  BuildCache(Sources& sources, const std::filesystem::path& output, const BuildOptions& options,
             std::string_view signature);

  /// How many assets there are, if nothing has changed since the last run. The sources then get that run's
  /// warnings and dependencies.
  std::optional<std::size_t> replay_run();

  /// The records of those of the plan's assets whose files are up to date.
  AssetRecords up_to_date(const PlannedBuild& plan);

  /// Those of the baked levels whose files are as they were written, whether or not they are up to date.
  [[nodiscard]] AssetRecords earlier_bakes() const;

  /// Tells `staging` of the files that earlier builds wrote, and adds the new record to it, with the removal
  /// of the files that these inputs no longer make. `made` has each wanted asset of that plan.
  void save(AssetRecords made, Staging& staging);

  /// Where unfinished files wait.
  [[nodiscard]] std::filesystem::path scratch() const { return output_ / kCacheFolder; }

 private:
  [[nodiscard]] Location locate(const std::filesystem::path& path) const;
  [[nodiscard]] bool supersedes(const CommandRecord& earlier) const;

  Sources& sources_;
  std::filesystem::path output_;  // as it was given
  std::filesystem::path folder_;  // with links resolved
  std::string settings_;          // a digest of the compiler and the options
  std::string formats_;
  CommandRecord command_;
  std::string owner_;
  std::string run_key_;
  std::map<std::string, std::string> keys_;  // of the plan's assets, by alias
  BuildRecord old_;
};

}  // namespace tilewright
