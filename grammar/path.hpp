#pragma once
#include <string_view>

namespace tilewright {

/// Why `path` is not a clean path from the root folder to a file inside it, or "" if it is one.
std::string_view path_problem(std::string_view path);

/// The `meshmap` of `meshmap:ao`: what stands before a `:` at index 2 or later, ahead of any slash. Else "".
std::string_view scheme_of(std::string_view reference);

}  // namespace tilewright
