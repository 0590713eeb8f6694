#include "grammar/path.hpp"

#include <algorithm>
#include <array>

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

bool is_alias(std::string_view text) {
  constexpr std::array<std::string_view, 4> kExtensions{".recipe", ".vtex", ".vmap", ".tgraph"};
  const std::string lower = lower_case(text);
  const auto is_extension = [&lower](std::string_view ending) { return lower.ends_with(ending); };
  const auto is_name = [](std::string_view part) { return !part.starts_with('.') && part == trim(part); };
  return path_problem(text).empty() && std::ranges::all_of(split(text, '/'), is_name) &&
         std::ranges::none_of(kExtensions, is_extension);
}

bool is_plain_alias(std::string_view text) {
  return std::ranges::all_of(split(text, '/'), [](std::string_view part) {
    std::string word = "_" + std::string(part);
    std::ranges::replace(word, '-', '_');
    return !part.empty() && is_identifier(word);
  });
}

std::string without_extension(std::string_view path) { return std::string(path.substr(0, path.rfind('.'))); }

}  // namespace tilewright
