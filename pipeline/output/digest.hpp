#pragma once
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace tilewright {

/// 128 bits of XXH3, as 16 raw bytes.
std::string digest_of(std::string_view bytes);

/// A digest as hexadecimal digits.
std::string hex_of(std::string_view bytes);

/// Changes when a file is replaced or written to, but not when it is renamed. Empty if there is no such file.
std::string stamp_of(const std::filesystem::path& file);

/// The same digest, of bytes that come piece by piece.
class RunningDigest {
 public:
  RunningDigest();
  RunningDigest(const RunningDigest&) = delete;
  RunningDigest& operator=(const RunningDigest&) = delete;
  ~RunningDigest();

  void add(std::string_view bytes);
  [[nodiscard]] std::string digest() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What a file was when it was written.
struct Receipt {
  std::string stamp;
  std::string digest;

  /// Whether `file` still has those bytes. It is read only if it was touched or copied.
  [[nodiscard]] bool matches(const std::filesystem::path& file) const;
};

/// The digest of a file's bytes. Empty if it cannot be read.
std::string digest_of_file(const std::filesystem::path& file);

/// Digests a list of values so that no two lists read alike.
class Digester {
 public:
  Digester& add(std::string_view part) {
    text_.append(std::to_string(part.size())).append(":").append(part);
    return *this;
  }
  /// Numbers, enums and others that are nothing but their bytes.
  template <class... T>
  Digester& add_values(const T&... values) {
    (add({reinterpret_cast<const char*>(&values), sizeof values}), ...);
    return *this;
  }
  [[nodiscard]] std::string digest() const { return digest_of(text_); }

 private:
  std::string text_;
};

}  // namespace tilewright
