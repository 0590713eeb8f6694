#pragma once

#include <charconv>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "grammar/diagnostic.hpp"

/// Wavefront OBJ and MTL files, as modelling programs and people write them.
namespace tilewright::obj {

/// One line, with those that a closing backslash joins to it. Every view lies in the source's text.
struct Statement {
  std::string_view keyword;
  std::string_view rest;                ///< Of its first line. A name may hold spaces and `#`.
  std::vector<std::string_view> words;  ///< After the keyword, up to a comment.

  /// Letter case does not matter.
  [[nodiscard]] bool is(std::string_view name) const;
};

/// Stops early once `diagnostics` is full.
void for_each_statement(const Source& source, const Diagnostics& diagnostics,
                        const std::function<void(const Statement&)>& visit);

template <class T>
std::optional<T> number_in(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  T value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  const bool is_whole_word = error == std::errc() && end == word.data() + word.size();
  return is_whole_word && value >= -1'000'000'000 && value <= 1'000'000'000 ? std::optional(value)
                                                                            : std::nullopt;
}

inline constexpr const char* kNoNumber = "expected a number below 1e9, with '.' as its decimal mark";

}  // namespace tilewright::obj
