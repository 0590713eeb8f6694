#include "app/staging.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <fstream>
#include <utility>

#include "grammar/diagnostic.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrefix = ".tilewright-";
constexpr std::array kStoppingSignals{SIGINT, SIGTERM, SIGHUP};
std::atomic<int> stopped_by = 0;

/// The first signal waits for the next file, so that temporaries are removed. A second ends the program at
/// once.
extern "C" void note_signal(int number) {
  stopped_by = number;
  std::signal(number, SIG_DFL);
}

/// With links resolved in the folder only: renaming replaces a link and never writes through it.
fs::path place_of(const fs::path& path) {
  return fs::weakly_canonical(fs::absolute(path).parent_path()) / path.filename();
}

/// A rename cannot leave its file system.
bool same_device(const fs::path& a, const fs::path& b) {
  struct stat first{};
  struct stat second{};
  return stat(a.c_str(), &first) == 0 && stat(b.c_str(), &second) == 0 && S_ISDIR(first.st_mode) &&
         first.st_dev == second.st_dev;
}

[[noreturn]] void fail(const fs::path& path, std::string_view why) {
  throw Error(fmt::format("cannot write {}: {}", path.string(), why));
}

}  // namespace

Staging::Staging(std::set<fs::path> inputs, const fs::path& scratch)
    : inputs_(std::move(inputs)), scratch_(scratch.empty() ? scratch : place_of(scratch)) {
  for (const int number : kStoppingSignals) {
    if (std::signal(number, note_signal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

Staging::~Staging() {
  std::error_code ignored;
  for (const auto& [place, temporary] : pending_) fs::remove(temporary, ignored);
  for (; !made_folders_.empty(); made_folders_.pop_back()) fs::remove(made_folders_.back(), ignored);
  for (const int number : kStoppingSignals) {
    if (std::signal(number, SIG_DFL) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  if (stopped_by != 0) std::raise(stopped_by);
}

void Staging::make_folder(const fs::path& folder) {
  if (fs::exists(folder)) return;
  make_folder(folder.parent_path());
  if (fs::create_directory(folder)) made_folders_.push_back(folder);
}

fs::path Staging::reserve(const fs::path& path) try {
  const fs::path place = place_of(path);
  const std::scoped_lock lock(mutex_);
  if (stopped_by != 0) fail(path, "interrupted");
  if (inputs_.contains(fs::weakly_canonical(place))) fail(path, "it is one of the inputs");
  if (fs::exists(place) && !fs::is_regular_file(place))
    fail(path, "something that is not a file has that name");
  if (pending_.contains(place)) fail(path, "two outputs have that name");
  make_folder(place.parent_path());
  if (!scratch_.empty()) make_folder(scratch_);
  const fs::path folder = same_device(scratch_, place.parent_path()) ? scratch_ : place.parent_path();
  return pending_[place] = folder / fmt::format("{}{}-{}.tmp", kPrefix, getpid(), pending_.size());
} catch (const fs::filesystem_error& error) {
  fail(path, error.code().message());
}

void Staging::write(const fs::path& path, const std::function<void(std::ostream&)>& writer) {
  std::ofstream file(reserve(path), std::ios::binary);
  if (file) writer(file);
  if (file) file.close();
  if (!file) fail(path, std::generic_category().message(errno));
}

void Staging::write(const fs::path& path, std::string_view bytes) {
  write(path, [bytes](std::ostream& out) { out << bytes; });
}

void Staging::remove(const fs::path& root, const fs::path& path) {
  if (!inputs_.contains(fs::weakly_canonical(root / path))) removals_.emplace_back(root, path);
}

fs::path Staging::location(const fs::path& path) const {
  const fs::path place = place_of(path);
  const std::scoped_lock lock(mutex_);
  const auto found = pending_.find(place);
  return found == pending_.end() ? place : found->second;
}

void Staging::sweep(const fs::path& scratch) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(scratch, ignored)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(kPrefix)) continue;
    const auto owner = static_cast<pid_t>(std::strtol(name.c_str() + kPrefix.size(), nullptr, 10));
    if (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH) fs::remove(entry.path(), ignored);
  }
}

std::size_t Staging::commit() {
  if (stopped_by != 0) throw Error("interrupted");
  for (const auto& [place, temporary] : pending_) {
    if (fs::is_directory(place)) fail(place, "another output needs a folder of that name");
  }
  for (auto [root, path] : std::exchange(removals_, {})) {
    std::error_code kept;  // a folder that is not empty
    for (; !path.empty() && !fs::is_symlink(root / path) && fs::remove(root / path, kept);
         path = path.parent_path()) {
    }
  }
  for (const auto& [place, temporary] : pending_) {
    fs::create_directories(place.parent_path());
    fs::rename(temporary, place);
  }
  made_folders_.clear();
  return std::exchange(pending_, {}).size();
}

}  // namespace tilewright::app
