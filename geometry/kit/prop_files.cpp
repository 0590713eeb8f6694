#include "geometry/kit/prop_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "grammar/path.hpp"

namespace tilewright {

namespace fs = std::filesystem;

std::optional<PropFiles::File> PropFiles::read(const std::string& path) {
  constexpr std::size_t kMostBytes = std::size_t{256} << 20;
  const auto bytes_of = [this](const std::string& exact) {
    report_.dependencies.insert(exact);
    return project_.reader().read("", exact, kMostBytes);
  };
  std::string found = path;
  std::optional<std::string> bytes = bytes_of(path);
  if (const std::optional<std::string> other = bytes ? std::nullopt : project_.find_any_case(path))
    bytes = bytes_of(found = *other);
  if (!bytes) return std::nullopt;
  if (bytes->size() > kMostBytes) throw Error(fmt::format("'{}' is larger than 256 MiB", found));
  return File{std::move(found), std::move(*bytes)};
}

std::optional<PropFiles::File> PropFiles::find(const std::string& owner, std::string_view name) {
  constexpr std::size_t kLongestName = 255;
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  std::string written(name);
  std::ranges::replace(written, '\\', '/');
  const std::string own_folder = fs::path(owner).parent_path().generic_string();
  const std::string obj_folder = fs::path(obj_).parent_path().generic_string();
  const std::string last = fs::path(written).filename().string();
  if (last.empty() || last.size() > kLongestName) return std::nullopt;
  for (const std::string& path : {join_path(own_folder, written), join_path(own_folder, last),
                                  join_path(obj_folder, last), join_path(obj_folder, "textures/" + last)}) {
    if (!path_problem(path).empty()) continue;
    if (std::optional<File> file = read(path)) return file;
  }
  return std::nullopt;
}

}  // namespace tilewright
