#include "app/studio/backups.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "pipeline/output/digest.hpp"
#include "pipeline/output/staging.hpp"
#include "runtime/platform.hpp"

namespace tilewright::app::studio {
namespace {

namespace fs = std::filesystem;

/// JSON spells a control character in six bytes.
constexpr std::size_t kMostBytes = 7 * kMaxSourceBytes;

/// By the XDG Base Directory Specification, which has relative paths ignored. Empty if the user has no home.
fs::path state_home() {
  const auto absolute = [](const char* path) { return path != nullptr && path[0] == '/'; };
  if (const char* state = std::getenv("XDG_STATE_HOME"); absolute(state)) return state;
  if (const char* home = std::getenv("HOME"); absolute(home)) return fs::path(home) / ".local/state";
  const fs::path home = platform::home_folder();
  return home.is_absolute() ? home / ".local/state" : fs::path();
}

using platform::is_own_folder;

void make_private_folders(const fs::path& folder) {
  if (platform::status_of(folder)) return;
  make_private_folders(folder.parent_path());
  if (const std::error_code error = platform::make_private_folder(folder))
    throw Error(fmt::format("cannot write {}: {}", folder.string(), error.message()));
}

/// Whole or not at all, and for its owner alone to read.
void write_private_file(const fs::path& path, std::string_view bytes) {
  Staging staging({.force = true});
  Staging::File file(staging, path);
  fs::permissions(staging.location(path), fs::perms::owner_read | fs::perms::owner_write);
  file.append(bytes);
  file.finish();
  staging.commit();
}

/// Only the members that a backup has. Throws `Json::exception` if one is missing or of another type.
Json checked(const Json& backup) {
  return {{"path", backup.at("path").get<std::string>()},
          {"time", backup.at("time").get<std::int64_t>()},
          {"version", backup.at("version").get<std::string>()},
          {"text", backup.at("text").is_null() ? Json() : Json(backup["text"].get<std::string>())}};
}

/// Nothing for a file that is missing or damaged.
std::optional<Json> read_backup(const fs::path& file) try {
  return checked(Json::parse(read_file(file, kMostBytes)));
} catch (const Error&) {
  return std::nullopt;
} catch (const Json::exception&) {
  return std::nullopt;
}

}  // namespace

fs::path Backups::place() const {
  static const fs::path kHome = state_home();
  return kHome.empty() ? kHome : kHome / "tilewright/unsaved" / folder_.id();
}

Json Backups::all() const {
  const std::scoped_lock lock(mutex_);
  Json list = Json::array();
  if (!is_own_folder(place())) return list;
  for (const fs::directory_entry& entry : fs::directory_iterator(place())) {
    if (entry.path().extension() != ".json") continue;
    std::optional<Json> backup = read_backup(entry.path());
    if (backup && folder_.allows(backup->at("path"))) list.push_back(std::move(*backup));
  }
  return list;
}

void Backups::put(const Json& backup) {
  const Json fresh = checked(backup);
  const std::string path = folder_.relative(folder_.locate(fresh["path"]));
  const fs::path folder = place();
  const fs::path file = folder / (hex_of(digest_of(path)) + ".json");
  const std::scoped_lock lock(mutex_);
  const std::optional<Json> kept = is_own_folder(folder) ? read_backup(file) : std::nullopt;
  if (kept && kept->at("time") > fresh["time"]) return;
  if (fresh["text"].is_null()) {
    std::error_code holds_others;
    if (kept && fs::remove(file)) fs::remove(folder, holds_others);
    return;
  }
  if (folder.empty()) throw Error("there is no home folder; set XDG_STATE_HOME");
  make_private_folders(folder);
  if (!is_own_folder(folder)) throw Error(fmt::format("{} is not a folder of yours", folder.string()));
  write_private_file(file, language::text_of(fresh));
}

}  // namespace tilewright::app::studio
