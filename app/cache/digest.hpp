#pragma once
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace tilewright::app {

/// 128 bits of XXH3, as 16 raw bytes.
std::string digest_of(std::string_view bytes);

/// Changes when a file is replaced or written to, but not when it is renamed. Empty if there is no such file.
std::string stamp_of(const std::filesystem::path& file);

/// Digests a list of values so that no two lists read alike.
class Digester {
 public:
  Digester& add(std::string_view part) {
    text_.append(std::to_string(part.size())).append(":").append(part);
    return *this;
  }
  [[nodiscard]] std::string digest() const { return digest_of(text_); }

 private:
  std::string text_;
};

}  // namespace tilewright::app
