#pragma once
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace tilewright::fuzz {

/// Reads an input as a run of choices, for a target that writes its own valid sources. Past the end, each
/// choice is the first.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool are_spent() const { return bytes_.empty(); }

  std::size_t next() {
    if (bytes_.empty()) return 0;
    const auto byte = static_cast<std::uint8_t>(bytes_.front());
    bytes_.remove_prefix(1);
    return byte;
  }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[next() % choices.size()];
  }

 private:
  std::string_view bytes_;
};

}  // namespace tilewright::fuzz
