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
  /// `inputs` are the real paths that must never be overwritten.
  explicit Staging(std::set<std::filesystem::path> inputs);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  void write(const std::filesystem::path& path, const std::function<void(std::ostream&)>& writer);
  void write(const std::filesystem::path& path, std::string_view bytes);
  /// The bytes of a file that was written.
  [[nodiscard]] std::string read(const std::filesystem::path& path) const;

  /// Returns how many files there were.
  std::size_t commit();

 private:
  std::filesystem::path reserve(const std::filesystem::path& path);
  void make_folder(const std::filesystem::path& folder);

  mutable std::mutex mutex_;
  std::set<std::filesystem::path> inputs_;
  std::map<std::filesystem::path, std::filesystem::path>
      pending_;  // from the real place to the temporary file
  std::vector<std::filesystem::path> made_folders_;
};

}  // namespace tilewright::app
