#pragma once
#include <chrono>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "app/arguments.hpp"

namespace tilewright::app {

/// Polls the files and folders that a command's runs read.
class Watch {
 public:
  explicit Watch(const Arguments& arguments);

  /// Call it just before a run, so that a change during the run counts.
  void begin_run();

  /// Returns once one of `paths`, which that run read, is no longer as it was. A run that failed may have
  /// stopped short, so what earlier ones read is then watched too.
  void wait(std::set<std::filesystem::path> paths, bool run_failed);

 private:
  [[nodiscard]] std::string state_of(const std::filesystem::path& path) const;
  [[nodiscard]] bool changed_in_run(const std::filesystem::path& path) const;

  const Arguments& arguments_;
  std::filesystem::path output_;
  std::map<std::filesystem::path, std::string> states_;
  std::chrono::nanoseconds began_{};
};

}  // namespace tilewright::app
