#pragma once
#include <bit>
#include <cstdint>
#include <span>
#include <string>

namespace tilewright {

static_assert(std::endian::native == std::endian::little);

/// Builds a little-endian binary file.
struct Bytes {
  std::string data;

  template <class T>
  Bytes& put(T value) {
    data.append(reinterpret_cast<const char*>(&value), sizeof value);
    return *this;
  }
  Bytes& u32(std::uint64_t value) { return put(static_cast<std::uint32_t>(value)); }
  Bytes& raw(std::span<const std::uint8_t> bytes) {
    data.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return *this;
  }
  /// Its length, then its bytes.
  Bytes& text(std::string_view value) {
    u32(value.size()).data.append(value);
    return *this;
  }
};

}  // namespace tilewright
