#include "pipeline/output/digest.hpp"
#include "runtime/platform.hpp"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>
#include <fstream>

namespace tilewright {

namespace {

std::string bytes_of(XXH128_hash_t hash) { return {reinterpret_cast<const char*>(&hash), sizeof hash}; }

}  // namespace

std::string digest_of(std::string_view bytes) { return bytes_of(XXH3_128bits(bytes.data(), bytes.size())); }

struct RunningDigest::State : XXH3_state_t {};

RunningDigest::RunningDigest() : state_(std::make_unique<State>()) { XXH3_128bits_reset(state_.get()); }
RunningDigest::~RunningDigest() = default;

void RunningDigest::add(std::string_view bytes) {
  XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
}
std::string RunningDigest::digest() const { return bytes_of(XXH3_128bits_digest(state_.get())); }

std::string digest_of_file(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return "";
  std::ifstream in(file, std::ios::binary);
  RunningDigest all;
  for (std::string piece(std::size_t{1} << 16, '\0'); in;) {
    in.read(piece.data(), std::ssize(piece));
    all.add({piece.data(), static_cast<std::size_t>(in.gcount())});
  }
  return in.eof() ? all.digest() : "";
}

bool Receipt::matches(const std::filesystem::path& file) const {
  return stamp_of(file) == stamp || digest_of_file(file) == digest;
}

std::string hex_of(std::string_view bytes) {
  std::string digits;
  for (const char byte : bytes) digits += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return digits;
}

std::string stamp_of(const std::filesystem::path& file) {
  const std::optional<platform::FileStatus> status = platform::status_of(file);
  return status ? Digester().add_values(status->inode, status->size, status->modified).digest() : "";
}

}  // namespace tilewright
