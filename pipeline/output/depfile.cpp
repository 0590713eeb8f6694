#include "pipeline/output/depfile.hpp"

#include <fmt/format.h>

#include "grammar/diagnostic.hpp"

namespace tilewright {
namespace {

std::string escaped(const std::string& path) {
  // Make has no escape for these that Ninja also reads. It takes `a(b)` for a member of an archive.
  if (path.find_first_of("\n\r\t\\;=|*?<>'\"`&^%") != std::string::npos || path.starts_with('~') ||
      path.ends_with(')')) {
    throw Error(
        fmt::format("a depfile cannot name '{}': Make or Ninja would misread a line break, a tab, a ~ at the "
                    "start, a ) at the end, or any of \\ ; = | * ? < > ' \" ` & ^ %",
                    path));
  }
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
  std::string empty_rules;
  for (const std::filesystem::path& path : paths) {
    if (!std::filesystem::exists(path)) continue;
    std::string name = path.lexically_relative(here).generic_string();
    if (name.ends_with(')') && std::filesystem::is_directory(path)) name += "/.";

    rule += " \\\n  " + escaped(name);
    empty_rules += escaped(name) + ":\n";
  }
  return rule + "\n" + empty_rules;
}

}  // namespace tilewright
