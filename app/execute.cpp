#include "app/execute.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <thread>

#include "app/console.hpp"

namespace tilewright::app {
namespace {

int run_once(Command command, Session& session) {
  int status = 0;
  std::string failure;
  try {
    command(session);
  } catch (const UsageError& error) {
    std::tie(status, failure) = std::pair(2, error.what());
  } catch (const std::bad_alloc&) {
    std::tie(status, failure) = std::pair(1, "out of memory");
  } catch (const std::runtime_error& error) {
    std::tie(status, failure) = std::pair(1, error.what());
  }
  print_diagnostics(session.diagnostics());
  if (status != 0) print_error(failure);
  return status == 0 && session.failed() ? 1 : status;
}

/// Goes by name and includes the inode, so an editor that saves by renaming is seen too.
std::array<std::int64_t, 4> change_stamp(const std::filesystem::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
          status.st_ctim.tv_nsec};
}

void wait_for_change(const std::set<std::filesystem::path>& paths, const timespec& run_began) {
  constexpr std::chrono::milliseconds kInterval{40};
  std::map<std::filesystem::path, std::array<std::int64_t, 4>> stamps;
  bool changed = false;
  for (const std::filesystem::path& path : paths) {
    const auto& stamp = stamps[path] = change_stamp(path);
    changed = changed || std::pair(stamp[2], stamp[3]) >=
                             std::pair<std::int64_t, std::int64_t>(run_began.tv_sec, run_began.tv_nsec);
  }
  for (; !changed; changed = std::ranges::any_of(
                       stamps, [](const auto& entry) { return change_stamp(entry.first) != entry.second; })) {
    std::this_thread::sleep_for(kInterval);
  }
  std::this_thread::sleep_for(kInterval);  // lets the editor finish writing
}

}  // namespace

int execute(Command command, const Arguments& arguments) {
  while (true) {
    timespec began{};
    clock_gettime(CLOCK_REALTIME_COARSE, &began);  // the clock that file times come from
    Session session(arguments);
    const int status = run_once(command, session);
    if (!arguments.watch || status == 2) return status;
    print_note(status == 0 ? "done; watching for changes" : "watching for changes");
    wait_for_change(session.files_read(), began);
  }
}

}  // namespace tilewright::app
