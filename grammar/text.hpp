#pragma once
#include <charconv>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilewright {

/// ASCII letter case only: the languages' words are ASCII, and no locale may change a result.
std::string lower_case(std::string_view text);
bool same_word(std::string_view a, std::string_view b);
bool is_identifier(std::string_view text);
/// The order in which people count: `run_2` comes before `run_10`.
bool counts_before(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// The decimal number that is the whole of `text`, if `T` can hold it.
template <class T>
std::optional<T> number_from(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// The length of the longest prefix that is well-formed UTF-8.
std::size_t valid_utf8_prefix(std::string_view text);
/// Splits well-formed UTF-8 into code points.
std::vector<std::string_view> code_points(std::string_view text);
/// `text` with `?` for each control character and each byte that is not UTF-8: safe on a terminal.
std::string printable(std::string_view text);

/// "; did you mean 'x'?" for the candidate closest to `word`, or "" when none is close.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace tilewright
