#include "grammar/path.hpp"

#include <algorithm>

#include "grammar/text.hpp"

namespace tilewright {

std::string_view path_problem(std::string_view path) {
  const std::vector<std::string_view> parts = split(path, '/');
  const auto has = [&parts](std::string_view part) { return std::ranges::count(parts, part) != 0; };
  if (path.find('\\') != std::string_view::npos) return "use forward slashes";
  if (path.starts_with('/') || path.find(':') != std::string_view::npos)
    return "must be relative to the assets directory";
  if (has("..")) return R"(must not leave the assets directory (".."))";
  if (has("") || (has(".") && path != "."))
    return R"(not a clean relative path (no "." or empty segments, no trailing "/"))";
  return printable(path) == path ? "" : "must not hold control characters";
}

std::string_view scheme_of(std::string_view reference) {
  const std::size_t end = reference.find_first_of(":/\\");
  return end != std::string_view::npos && end >= 2 && reference[end] == ':' ? reference.substr(0, end) : "";
}

}  // namespace tilewright
