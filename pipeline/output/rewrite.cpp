#include "pipeline/output/rewrite.hpp"

#include <fmt/format.h>

#include <fstream>

#include "compiler/project/reader.hpp"
#include "pipeline/output/staging.hpp"
#include "runtime/platform.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

bool overwrite(const fs::path& path, std::string_view bytes) {
  std::fstream file(path, std::ios::binary | std::ios::in | std::ios::out);
  file << bytes;
  file.close();
  std::error_code error;
  if (file) fs::resize_file(path, bytes.size(), error);
  return file && !error && platform::sync_to_disk(path);
}

}  // namespace

void rewrite_file(const fs::path& path, const std::optional<std::string>& expected, std::string_view bytes) {
  const fs::path real = fs::weakly_canonical(fs::absolute(path));
  if (is_read_only(real)) throw Error(fmt::format("cannot write {}: it is read-only", path.string()));
  Staging staging({});
  Staging::File copy(staging, real, Name::Given);
  const bool can_replace = !fs::exists(real) || platform::make_alike(real, staging.location(real));
  copy.append(bytes);
  copy.finish();
  // This may be the only copy of the user's work, so it reaches the disk before the old one is touched.
  const std::string unwritten = fmt::format("cannot write {} to the disk", path.string());
  if (!platform::sync_to_disk(staging.location(real))) throw Error(unwritten);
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

}  // namespace tilewright
