#pragma once
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <vector>

namespace tilewright::app {

/// Output files that appear together or not at all. Each is written beside its place and renamed by `commit`;
/// without that, nothing is left behind, even after an interrupt. Thread-safe. Failures throw `Error`.
class Staging {
 public:
  /// `inputs` are the real paths that must never be overwritten. Given a `scratch` folder, files wait there.
  explicit Staging(std::set<std::filesystem::path> inputs, const std::filesystem::path& scratch = {});
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  void write(const std::filesystem::path& path, const std::function<void(std::ostream&)>& writer);
  void write(const std::filesystem::path& path, std::string_view bytes);
  /// Deletes `path`, and the folders under `root` that it leaves empty, when the rest is committed.
  void remove(const std::filesystem::path& root, const std::filesystem::path& path);
  /// Where a file's bytes are now: in its temporary file if it was written, else in its place.
  [[nodiscard]] std::filesystem::path location(const std::filesystem::path& path) const;
  [[nodiscard]] std::size_t size() const { return pending_.size(); }

  /// Deletes what killed processes left in a scratch folder.
  static void sweep(const std::filesystem::path& scratch);

  /// Returns how many files there were.
  std::size_t commit();

 private:
  std::filesystem::path reserve(const std::filesystem::path& path);
  void make_folder(const std::filesystem::path& folder);

  mutable std::mutex mutex_;
  std::set<std::filesystem::path> inputs_;
  std::filesystem::path scratch_;
  std::vector<std::pair<std::filesystem::path, std::filesystem::path>> removals_;
  std::map<std::filesystem::path, std::filesystem::path>
      pending_;  // from the real place to the temporary file
  std::vector<std::filesystem::path> made_folders_;
};

}  // namespace tilewright::app
