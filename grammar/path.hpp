#pragma once
#include <string>
#include <string_view>

namespace tilewright {

/// Why `path` is not a clean path from the root folder to a file inside it, or "" if it is one.
std::string_view path_problem(std::string_view path);

/// The `meshmap` of `meshmap:ao`: what stands before a `:` at index 2 or later, ahead of any slash. Else "".
std::string_view scheme_of(std::string_view reference);

/// Whether a text can name an asset: a path from the root, with no extension and no part that starts with a
/// dot.
bool is_alias(std::string_view text);
/// Whether an alias is only letters, digits, `_`, `-` and `/`. Such an alias needs no quotes.
bool is_plain_alias(std::string_view text);
/// `path` up to its last dot: the alias of a file.
std::string without_extension(std::string_view path);

}  // namespace tilewright
