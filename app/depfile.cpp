#include "app/depfile.hpp"

#include <fmt/format.h>

#include "grammar/diagnostic.hpp"

namespace tilewright::app {
namespace {

std::string escaped(const std::string& path) {
  // Make has no escape for these that Ninja also reads.
  if (path.find_first_of("\n\r\t\\;=|*?<>") != std::string::npos)
    throw Error(fmt::format(
        "a depfile cannot name '{}', which has a line break, a tab or one of \\ ; = | * ? < >", path));
  std::string text;
  for (const char c : path) {
    if (c == ' ' || c == '#' || c == ':') text += '\\';
    if (c == '$') text += '$';
    text += c;
  }
  return text;
}

}  // namespace

std::string depfile(const std::string& target, const std::set<std::filesystem::path>& paths) {
  const std::filesystem::path here = std::filesystem::current_path();
  std::string rule = escaped(target) + ":";
  for (const std::filesystem::path& path : paths) {
    if (std::filesystem::exists(path))
      rule += " \\\n  " + escaped(path.lexically_relative(here).generic_string());
  }
  return rule + "\n";
}

}  // namespace tilewright::app
