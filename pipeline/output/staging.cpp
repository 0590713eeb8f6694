#include "pipeline/output/staging.hpp"

#include <fmt/format.h>

#include <ranges>
#include <utility>

#include "grammar/diagnostic.hpp"
#include "pipeline/output/provenance.hpp"
#include "runtime/parallel.hpp"
#include "runtime/platform.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrefix = ".tilewright-";

[[noreturn]] void fail(const fs::path& path, std::string_view why) {
  throw Error(fmt::format("cannot write {}: {}", path.string(), why));
}

std::string last_error() { return std::generic_category().message(errno); }

/// With links resolved in the folder only: renaming replaces a link and never writes through it.
fs::path place_of(const fs::path& path) try {
  return fs::weakly_canonical(fs::absolute(path).parent_path()) / path.filename();
} catch (const fs::filesystem_error& error) {
  fail(path, error.code().message());
}

/// A rename cannot leave its file system.
bool same_device(const fs::path& a, const fs::path& b) {
  const std::optional<platform::FileStatus> first = platform::status_of(a);
  const std::optional<platform::FileStatus> second = platform::status_of(b);
  return first && second && first->is_folder && first->device == second->device;
}

struct Stagings {
  std::mutex mutex;
  std::set<Staging*> live;
  std::atomic<std::size_t> temporaries = 0;
};

/// Never destroyed, since a request to stop may come as the process ends.
Stagings& stagings() {
  static auto* const all = new Stagings;
  return *all;
}

/// Gives the file in `place` a second name, if there is one. A link leaves the first name in use throughout,
/// but not every file system has links.
bool set_aside(const fs::path& place, const fs::path& aside, std::error_code& error) {
  fs::create_hard_link(place, aside, error);
  if (error && error != std::errc::no_such_file_or_directory) fs::rename(place, aside, error);
  if (error != std::errc::no_such_file_or_directory) return !error;
  error.clear();
  return false;
}

void require_writable(const fs::path& folder) {
  if (platform::may_write(folder)) return;
  std::error_code ignored;
  throw Error(fmt::format("cannot write into the folder {}: it is read-only",
                          folder.lexically_proximate(fs::current_path(ignored)).string()));
}

}  // namespace

bool is_read_only(const fs::path& path) {
  constexpr fs::perms kWritable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  return fs::exists(status) &&
         ((status.permissions() & kWritable) == fs::perms::none || !platform::may_write(path));
}

Staging::File::File(Staging& staging, fs::path path, Name name)
    : staging_(staging),
      path_(std::move(path)),
      place_(place_of(path_)),
      file_(staging.create(path_, place_, name)) {}

Staging::File::~File() {
  if (file_ == nullptr) return;
  std::fclose(file_);
  const std::scoped_lock lock(staging_.mutex_);
  std::error_code ignored;
  fs::remove(staging_.pending_.extract(place_).mapped().temporary, ignored);
}

void Staging::File::append(std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), bytes.size(), 1, file_) != 1) fail(path_, last_error());
  digest_.add(bytes);
}

Receipt Staging::File::finish() {
  const bool closed = std::fclose(file_) == 0;
  file_ = nullptr;
  if (!closed) fail(path_, last_error());
  const std::scoped_lock lock(staging_.mutex_);
  Pending& pending = staging_.pending_.at(place_);
  pending.digest = digest_.digest();
  return {stamp_of(pending.temporary), pending.digest};
}

Staging::Staging(StagingOptions options) : options_(std::move(options)) {
  if (!options_.scratch.empty()) options_.scratch = place_of(options_.scratch);
  const std::scoped_lock lock(stagings().mutex);
  stagings().live.insert(this);
}

Staging::~Staging() {
  const std::scoped_lock lock(stagings().mutex);
  stagings().live.erase(this);
  discard();
}

void Staging::abandon_all() {
  // These locks are kept for good, so that no other file appears.
  stagings().mutex.lock();
  for (Staging* staging : stagings().live) {
    staging->mutex_.lock();
    staging->discard();
  }
}

void Staging::discard() {
  std::error_code ignored;
  for (const auto& [place, file] : pending_) fs::remove(file.temporary, ignored);
  for (const fs::path& folder : std::views::reverse(made_folders_)) fs::remove(folder, ignored);
}

void Staging::make_folder(const fs::path& folder) {
  if (fs::exists(folder)) return;
  make_folder(folder.parent_path());
  require_writable(folder.parent_path());
  if (fs::create_directory(folder)) made_folders_.push_back(folder);
}

/// A name that can be renamed into `folder`, which is made if need be.
fs::path Staging::temporary_in(const fs::path& folder) {
  if (!reaches_scratch_.contains(folder)) {
    for (const fs::path& needed : {folder, options_.scratch}) {
      if (needed.empty()) continue;
      make_folder(needed);
      require_writable(needed);
    }
    reaches_scratch_[folder] = same_device(options_.scratch, folder);
  }
  return (reaches_scratch_[folder] ? options_.scratch : folder) /
         fmt::format("{}{}-{}.tmp", kPrefix, platform::process_id(), stagings().temporaries++);
}

std::FILE* Staging::create(const fs::path& path, const fs::path& place, Name name) try {
  if (options_.inputs.contains(fs::weakly_canonical(place))) fail(path, "it is one of the inputs");
  if (fs::exists(place) && !fs::is_regular_file(place))
    fail(path, "something that is not a file has that name");
  const std::scoped_lock lock(mutex_);
  if (pending_.contains(place)) fail(path, "two outputs have that name");
  const fs::path temporary = temporary_in(place.parent_path());
  std::FILE* file = std::fopen(temporary.c_str(), "wbe");
  if (file == nullptr) fail(path, last_error());
  pending_[place] = {path, temporary, name};
  return file;
} catch (const fs::filesystem_error& error) {
  fail(path, error.code().message());
}

Receipt Staging::write(const fs::path& path, std::string_view bytes, Name name) {
  File file(*this, path, name);
  file.append(bytes);
  return file.finish();
}

void Staging::made_earlier(const fs::path& path, Receipt receipt) {
  earlier_[path.string()] = std::move(receipt);
}

void Staging::remove(const fs::path& root, const fs::path& path, const Receipt& receipt) {
  const fs::path file = root / path;
  if (receipt.matches(file) && !fs::is_symlink(file) && !is_read_only(file) &&
      !options_.inputs.contains(fs::weakly_canonical(file)))
    removals_.emplace_back(root, path);
}

fs::path Staging::location(const fs::path& path) const {
  const fs::path place = place_of(path);
  const std::scoped_lock lock(mutex_);
  const auto found = pending_.find(place);
  return found == pending_.end() ? place : found->second.temporary;
}

void Staging::sweep(const fs::path& scratch) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(scratch, ignored)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(kPrefix)) continue;
    const std::int64_t owner = std::strtol(name.c_str() + kPrefix.size(), nullptr, 10);
    if (owner > 0 && !platform::is_running(owner)) fs::remove(entry.path(), ignored);
  }
}

/// Why `file` may not replace what is in its place. Empty if it may.
std::string_view Staging::objection(const fs::path& place, const Pending& file) const {
  std::error_code error;
  if (options_.force || !fs::exists(fs::symlink_status(place, error))) return "";
  const auto is_same = [&] { return digest_of_file(place) == file.digest; };
  if (is_read_only(place)) return is_same() ? "" : "it is read-only";
  if (file.name == Name::Given || fs::file_size(place, error) == 0) return "";
  const auto earlier = earlier_.find(file.path.string());
  const bool is_listed = earlier != earlier_.end();
  if (is_listed && earlier->second.stamp == stamp_of(place)) return "";
  const Provenance old = provenance_of(place);
  if (old == Provenance::Tileset && provenance_of(file.temporary, place) != old)
    return "it is a tileset, whose ids would be lost";
  if (is_ours(old) || is_same()) return "";
  if (!is_listed) return "tilewright did not make it";
  return old == Provenance::Damaged || earlier->second.matches(place) ? "" : "another program has changed it";
}

void Staging::check_places() {
  constexpr std::size_t kMostNamed = 8;
  std::vector<const std::pair<const fs::path, Pending>*> files;
  for (const auto& entry : pending_) {
    if (fs::is_directory(entry.first)) fail(entry.second.path, "another output needs a folder of that name");
    files.push_back(&entry);
  }
  std::vector<std::string> refusals(files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    if (const std::string_view why = objection(files[i]->first, files[i]->second); !why.empty())
      refusals[i] = fmt::format("{}: {}", files[i]->second.path.string(), why);
  });
  std::erase(refusals, "");
  const std::size_t count = refusals.size();
  if (count == 0) return;
  if (count > kMostNamed) {
    refusals.resize(kMostNamed);
    refusals.push_back(fmt::format("and {} more", count - kMostNamed));
  }
  throw ReplacementRefused(fmt::format("will not replace {}", fmt::join(refusals, "; ")));
}

/// Each old file is kept under a second name until all the new ones are in, so that a failure can be undone.
void Staging::exchange_files() {
  struct Change {
    fs::path place;
    fs::path old;  // empty if there was none
  };
  std::vector<Change> changes;
  std::error_code error;
  try {
    for (const auto& [root, path] : removals_) {
      const fs::path place = place_of(root / path);
      const fs::path old = temporary_in(place.parent_path());
      fs::rename(place, old, error);
      if (error) fail(root / path, error.message());
      changes.push_back({place, old});
    }
    for (const auto& [place, file] : pending_) {
      const fs::path old = temporary_in(place.parent_path());
      const bool had_one = set_aside(place, old, error);
      if (error) fail(file.path, error.message());
      changes.push_back({place, had_one ? old : fs::path()});
      fs::rename(file.temporary, place, error);
      if (error) fail(file.path, error.message());
    }
  } catch (...) {
    for (const Change& change : std::views::reverse(changes)) {
      if (change.old.empty()) {
        fs::remove(change.place, error);
        continue;
      }
      fs::rename(change.old, change.place, error);
      if (!error) fs::remove(change.old, error);  // a rename between two links of one file leaves both
    }
    throw;
  }
  for (const Change& change : changes) {
    if (!change.old.empty()) fs::remove(change.old, error);
  }
}

std::size_t Staging::commit() {
  check_places();
  const std::scoped_lock lock(mutex_);
  const std::size_t count = pending_.size();
  // One that passed the check has the right bytes already, and keeps its mode.
  std::erase_if(pending_, [this](const auto& entry) {
    return !options_.force && is_read_only(entry.first) && fs::remove(entry.second.temporary);
  });
  exchange_files();
  pending_.clear();
  made_folders_.clear();
  for (const auto& [root, path] : removals_) {
    std::error_code not_empty;
    fs::path folder = path.parent_path();
    while (!folder.empty() && !fs::is_symlink(root / folder) && fs::remove(root / folder, not_empty))
      folder = folder.parent_path();
  }
  removals_.clear();
  return count;
}

}  // namespace tilewright
