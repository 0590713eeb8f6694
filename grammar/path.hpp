#pragma once
#include <string_view>

namespace tilewright {

/// Why `path` is not a clean path from the root folder to a file inside it, or "" if it is one.
std::string_view path_problem(std::string_view path);

}  // namespace tilewright
