#include "app/staging.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <fstream>
#include <utility>

#include "compiler/project/reader.hpp"
#include "grammar/diagnostic.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;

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

[[noreturn]] void fail(const fs::path& path, std::string_view why) {
  throw Error(fmt::format("cannot write {}: {}", path.string(), why));
}

}  // namespace

Staging::Staging(std::set<fs::path> inputs) : inputs_(std::move(inputs)) {
  for (const int number : kStoppingSignals) {
    if (std::signal(number, note_signal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

Staging::~Staging() {
  std::error_code ignored;
  for (const auto& [place, temporary] : pending_) fs::remove(temporary, ignored);
  for (auto folder = made_folders_.rbegin(); folder != made_folders_.rend(); ++folder)
    fs::remove(*folder, ignored);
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
  return pending_[place] =
             place.parent_path() / fmt::format(".tilewright-{}-{}.tmp", getpid(), pending_.size());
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

std::string Staging::read(const fs::path& path) const {
  std::unique_lock lock(mutex_);
  const fs::path temporary = pending_.at(place_of(path));
  lock.unlock();
  return read_file(temporary, std::size_t{1} << 40);
}

std::size_t Staging::commit() {
  if (stopped_by != 0) throw Error("interrupted");
  for (const auto& [place, temporary] : pending_) {
    if (fs::is_directory(place)) fail(place, "another output needs a folder of that name");
  }
  for (const auto& [place, temporary] : pending_) fs::rename(temporary, place);
  made_folders_.clear();
  return std::exchange(pending_, {}).size();
}

}  // namespace tilewright::app
