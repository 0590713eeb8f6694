#include "grammar/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "grammar/text.hpp"

namespace tilewright {
namespace {

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string normalised(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(bytes_of(text), std::ssize(text), &result,
                                             static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(result, result + size);
}

}  // namespace

std::optional<std::int32_t> first_code_point(std::string_view text) {
  utf8proc_int32_t point = -1;
  const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text), std::ssize(text), &point);
  return size > 0 ? std::optional(point) : std::nullopt;
}

std::vector<std::string_view> graphemes(std::string_view text) {
  std::vector<std::string_view> clusters;
  utf8proc_int32_t previous = -1;
  utf8proc_int32_t state = 0;
  for (const std::string_view point : code_points(text)) {
    const utf8proc_int32_t next = first_code_point(point).value_or(-1);
    if (previous < 0 || next < 0 || utf8proc_grapheme_break_stateful(previous, next, &state)) {
      clusters.push_back(point);
    } else {
      clusters.back() = {clusters.back().data(), clusters.back().size() + point.size()};
    }
    previous = next;
  }
  return clusters;
}

std::string composed(std::string_view text) {
  return is_ascii(text) ? std::string(text) : normalised(text, 0);
}

bool same_file_name(std::string_view a, std::string_view b) {
  if (is_ascii(a) && is_ascii(b)) return same_word(a, b);
  return normalised(a, UTF8PROC_CASEFOLD) == normalised(b, UTF8PROC_CASEFOLD);
}

}  // namespace tilewright
