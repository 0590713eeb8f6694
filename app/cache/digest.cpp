#include "app/cache/digest.hpp"

#include <sys/stat.h>

#include <array>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tilewright::app {

std::string digest_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {reinterpret_cast<const char*>(&hash), sizeof hash};
}

std::string stamp_of(const std::filesystem::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return "";
  const std::array<std::int64_t, 4> facts{static_cast<std::int64_t>(status.st_ino), status.st_size,
                                          status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
  return digest_of({reinterpret_cast<const char*>(facts.data()), sizeof facts});
}

}  // namespace tilewright::app
