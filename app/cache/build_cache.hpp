#pragma once
#include "app/cache/record.hpp"
#include "app/output/staging.hpp"
#include "app/work_list.hpp"

namespace tilewright::app {

/// Decides what a build can skip. First it asks whether the last run would repeat itself, which takes no
/// parsing; failing that, it compares each asset's key. With `--no-cache` it knows nothing and keeps nothing.
class BuildCache {
 public:
  /// The session must have read its options.
  explicit BuildCache(Session& session);

  /// How many assets there are, if nothing has changed since the last run. The session then gets that run's
  /// warnings and inputs.
  std::optional<std::size_t> replay_run();

  /// The record of each work: the old one if its files are up to date, else a new one with no files.
  std::map<std::string, AssetRecord> plan(const std::deque<Work>& list);

  /// Tells `staging` of the files that earlier builds wrote, and adds the new record to it, with the removal
  /// of the files that these inputs no longer make.
  void save(std::map<std::string, AssetRecord> assets, Staging& staging);

  /// Where unfinished files wait; empty with `--no-cache`.
  [[nodiscard]] std::filesystem::path scratch() const;

 private:
  [[nodiscard]] std::string key_of(const Work& work) const;
  [[nodiscard]] std::string from_output(const std::filesystem::path& path) const;

  [[nodiscard]] Location locate(const std::filesystem::path& path) const;
  [[nodiscard]] bool supersedes(const CommandRecord& earlier) const;

  Session& session_;
  std::filesystem::path folder_;
  std::string compiler_;
  std::string options_;
  std::string formats_;
  CommandRecord command_;
  std::string owner_;
  std::string run_key_;
  BuildRecord old_;
};

}  // namespace tilewright::app
