#include "app/output/rewrite.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <fstream>

#include "app/output/staging.hpp"
#include "compiler/project/reader.hpp"
#include "grammar/text.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;

/// Access control lists are among them.
bool copy_attributes(const fs::path& from, int to) {
  constexpr std::size_t kMostBytes = 65536;  // Linux's limit, for the names and for a value
  std::string names(kMostBytes, '\0');
  const ssize_t length = listxattr(from.c_str(), names.data(), names.size());
  if (length < 0) return errno == ENOTSUP;
  names.resize(length);
  std::string value(kMostBytes, '\0');
  for (const std::string_view listed : split(names, '\0')) {
    const std::string name(listed);
    if (name.empty()) continue;
    const ssize_t size = getxattr(from.c_str(), name.c_str(), value.data(), value.size());
    if (size < 0 || fsetxattr(to, name.c_str(), value.data(), size, 0) != 0) return false;
  }
  return true;
}

/// Gives `copy` the owner, mode and attributes of `original`. False if it still could not take its place
/// unseen.
bool make_alike(const fs::path& original, int copy) {
  struct stat status{};
  return stat(original.c_str(), &status) == 0 && fchmod(copy, status.st_mode & ALLPERMS) == 0 &&
         status.st_nlink == 1 && fchown(copy, status.st_uid, status.st_gid) == 0 &&
         copy_attributes(original, copy);
}

bool reaches_disk(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool synced = fsync(file) == 0;
  close(file);
  return synced;
}

bool overwrite(const fs::path& path, std::string_view bytes) {
  std::fstream file(path, std::ios::binary | std::ios::in | std::ios::out);
  file << bytes;
  file.close();
  return file && truncate(path.c_str(), std::ssize(bytes)) == 0 && reaches_disk(path);
}

}  // namespace

void rewrite_file(const fs::path& path, const std::optional<std::string>& expected, std::string_view bytes) {
  const fs::path real = fs::weakly_canonical(fs::absolute(path));
  if (is_read_only(real)) throw Error(fmt::format("cannot write {}: it is read-only", path.string()));
  Staging staging({});
  Staging::File copy(staging, real, Name::Given);
  const bool can_replace = !fs::exists(real) || make_alike(real, copy.descriptor());
  copy.append(bytes);
  copy.finish();
  // This may be the only copy of the user's work, so it reaches the disk before the old one is touched.
  const std::string unwritten = fmt::format("cannot write {} to the disk", path.string());
  if (!reaches_disk(staging.location(real))) throw Error(unwritten);
  const bool exists = fs::exists(real);
  if (exists != expected.has_value() || (exists && read_file(real, expected->size()) != *expected))
    throw Conflict(fmt::format("{} has changed on disk", path.filename().string()));
  if (can_replace || !expected) {
    staging.commit();
  } else if (const auto held = staging.uninterrupted(); !overwrite(real, bytes)) {
    overwrite(real, *expected);
    throw Error(unwritten);
  }
}

}  // namespace tilewright::app
