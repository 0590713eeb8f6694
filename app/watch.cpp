#include "app/watch.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <thread>

#include "app/session.hpp"
#include "runtime/platform.hpp"

namespace tilewright::app {

namespace fs = std::filesystem;

Watch::Watch(const Arguments& arguments)
    : arguments_(arguments), output_(real_path(arguments.output.empty() ? "." : arguments.output)) {
  Session probe(arguments);
  try {
    probe.files();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the first run will report it
  }
  for (const fs::path& path : probe.files_read()) states_[path];
}

/// A file's includes its inode, so an editor that saves by renaming is seen too. A folder's is the names of
/// its sources and subfolders, so that outputs may be written into it.
std::string Watch::state_of(const fs::path& path) const {
  const std::optional<platform::FileStatus> status = platform::status_of(path);
  if (!status) return "";
  if (!status->is_folder)
    return fmt::format("{} {} {}", status->inode, status->size, status->changed.count());
  std::set<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(path, error); entry != fs::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (!name.starts_with('.') && entry->path() != output_ &&
        (Project::is_source(name) || entry->is_directory(error)))
      names.insert(name);
  }
  return fmt::format("{}/{}", status->inode, fmt::join(names, "/"));
}

bool Watch::changed_in_run(const fs::path& path) const {
  const std::optional<platform::FileStatus> status = platform::status_of(path);
  return status && !status->is_folder && status->changed >= began_;
}

void Watch::begin_run() {
  began_ = platform::file_time_now();
  for (auto& [path, state] : states_) state = state_of(path);
}

void Watch::wait(std::set<fs::path> paths, bool run_failed) {
  constexpr std::chrono::milliseconds kInterval{40};
  for (const fs::path& input : arguments_.sources.inputs) {
    if (fs::is_symlink(input)) paths.insert(input);  // it may come to point elsewhere
  }
  if (!run_failed)
    std::erase_if(states_, [&paths](const auto& entry) { return !paths.contains(entry.first); });
  bool changed = false;
  for (const fs::path& path : paths) {
    if (states_.contains(path)) continue;
    states_[path] = state_of(path);
    changed = changed || changed_in_run(path);
  }
  const auto differs = [this](const auto& entry) { return state_of(entry.first) != entry.second; };
  while (!changed && std::ranges::none_of(states_, differs)) std::this_thread::sleep_for(kInterval);
  std::this_thread::sleep_for(kInterval);  // lets the editor finish writing
}

}  // namespace tilewright::app
