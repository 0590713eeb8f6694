#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Text as people see it. One letter on the screen may be several code points, and may be stored in more than
/// one way: macOS names a file with `u` and a combining mark where Windows uses `ü`.
namespace tilewright {

/// The code point that `text` starts with, if that is well-formed UTF-8.
std::optional<std::int32_t> first_code_point(std::string_view text);

/// Splits well-formed UTF-8 into extended grapheme clusters (UAX #29), such as a letter with its accents or
/// an emoji with its modifiers.
std::vector<std::string_view> graphemes(std::string_view text);

/// Normalisation form C. Text that is not UTF-8 comes back as it is.
std::string composed(std::string_view text);

/// Whether two file names are one on a system that ignores letter case and normalisation.
bool same_file_name(std::string_view a, std::string_view b);

}  // namespace tilewright
