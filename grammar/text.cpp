#include "grammar/text.hpp"

#include <algorithm>
#include <numeric>
#include <tao/pegtl.hpp>

namespace tilewright {
namespace {

namespace peg = tao::pegtl;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

template <class Rule>
std::size_t matched_length(std::string_view text) {
  peg::memory_input<peg::tracking_mode::lazy> input(text.data(), text.size(), "");
  return peg::parse<Rule>(input) ? static_cast<std::size_t>(input.current() - text.data()) : 0;
}

/// Edits between two words, where swapping neighbours counts as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

bool same_word(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, {}, lower, lower); }

bool is_identifier(std::string_view text) {
  return !text.empty() && matched_length<peg::identifier>(text) == text.size();
}

bool counts_before(std::string_view a, std::string_view b) {
  const auto leading_digits = [](std::string_view text) {
    return text.substr(0, text.find_first_not_of("0123456789"));
  };
  const auto magnitude = [](std::string_view digits) {
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return std::pair(digits.size(), digits);
  };
  while (!a.empty() && !b.empty()) {
    const std::string_view first = leading_digits(a);
    const std::string_view second = leading_digits(b);
    if (!first.empty() && !second.empty() && first != second)
      return std::pair(magnitude(first), first) < std::pair(magnitude(second), second);
    if (a[0] != b[0]) break;
    const std::size_t same = std::max<std::size_t>(1, first.size());
    a.remove_prefix(same);
    b.remove_prefix(same);
  }
  return a < b;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::size_t valid_utf8_prefix(std::string_view text) {
  return matched_length<peg::star<peg::utf8::any>>(text);
}

std::vector<std::string_view> code_points(std::string_view text) {
  std::vector<std::string_view> points;
  while (!text.empty()) {
    points.push_back(text.substr(0, std::max<std::size_t>(1, matched_length<peg::utf8::any>(text))));
    text.remove_prefix(points.back().size());
  }
  return points;
}

std::string printable(std::string_view text) {
  using Shown = peg::sor<peg::utf8::range<0x20, 0x7E>, peg::utf8::range<0xA0, 0x10FFFF>>;
  std::string result;
  for (const std::string_view point : code_points(text)) {
    result += point == "\t" ? " " : matched_length<Shown>(point) != 0 ? point : "?";
  }
  return result;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
  constexpr std::size_t kLongestWord = 128;
  if (word.size() > kLongestWord) return "";
  const std::string wanted = lower_case(word);
  std::size_t best = std::min(word.size(), word.size() / 3 + 2);
  std::string_view closest;
  for (const std::string_view candidate : candidates) {
    if (candidate.size() >= word.size() + best || word.size() >= candidate.size() + best) continue;
    if (const std::size_t distance = edit_distance(wanted, lower_case(candidate)); distance < best) {
      best = distance;
      closest = candidate;
    }
  }
  return closest.empty() ? "" : "; did you mean '" + std::string(closest) + "'?";
}

}  // namespace tilewright
