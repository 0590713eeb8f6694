#include "app/rewrite.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "app/session.hpp"
#include "app/staging.hpp"

namespace tilewright::app {

namespace fs = std::filesystem;

void rewrite_file(const fs::path& path, const std::optional<std::string>& expected, std::string_view bytes) {
  const fs::path real = real_path(path);
  // The system lets root write to any file, so its mode is looked at too.
  constexpr fs::perms kWritable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (fs::exists(real) &&
      (access(real.c_str(), W_OK) != 0 || (fs::status(real).permissions() & kWritable) == fs::perms::none))
    throw Error(fmt::format("cannot write {}: it is read-only", path.string()));
  Staging staging({});
  staging.write(real, bytes);
  // This may be the only copy of the user's work, so it reaches the disk before it takes the old one's name.
  const int file = open(staging.location(real).c_str(), O_RDONLY | O_CLOEXEC);
  const bool synced = fsync(file) == 0;
  close(file);
  if (!synced) throw Error(fmt::format("cannot write {} to the disk", path.string()));
  const bool exists = fs::exists(real);
  if (exists) fs::permissions(staging.location(real), fs::status(real).permissions());
  if (exists != expected.has_value() || (exists && read_file(real, expected->size()) != *expected))
    throw Conflict(fmt::format("{} has changed on disk", path.filename().string()));
  staging.commit();
}

}  // namespace tilewright::app
