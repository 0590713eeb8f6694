#include "compiler/project/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <set>

#include "grammar/diagnostic.hpp"
#include "grammar/text.hpp"

namespace tilewright {

namespace fs = std::filesystem;

namespace {

/// `folder` is taken as it is spelt, so a link cannot move it.
bool is_inside(const fs::path& real, const fs::path& folder) {
  const fs::path relative = real.lexically_relative(folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

SourceReader::Assets find_assets_of(const fs::path& root, const std::string& path, bool names_textures) {
  const fs::path file = (root / path).lexically_normal();
  fs::path assets = lower_case(path).ends_with(".tgraph") ? root : file.parent_path();
  if (names_textures && !fs::exists(assets / "textures") &&
      fs::is_directory(assets.parent_path() / "textures"))
    assets = assets.parent_path();
  for (fs::path at = file.parent_path(); at.has_relative_path(); at = at.parent_path()) {
    if (at.filename() != "textures" && at.filename() != "maps") continue;
    assets = at.parent_path();
    break;
  }
  return {assets == root ? "" : assets.lexically_relative(root).generic_string(),
          file.lexically_relative(assets).generic_string()};
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t limit) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw Error(error.message());
  std::string bytes(std::min<std::uintmax_t>(size, limit + 1), '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error(std::generic_category().message(errno));
  file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (file.bad()) throw Error(std::generic_category().message(errno));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

std::string read_whole_file(const fs::path& path, std::size_t limit) {
  std::error_code error;
  if (const std::uintmax_t size = fs::file_size(path, error); !error && size > limit)
    throw Error(fmt::format("the file is larger than {} MiB", limit >> 20U));
  return read_file(path, limit);
}

std::string join_path(const std::string& folder, const std::string& path) {
  return (fs::path(folder) / path).lexically_normal().generic_string();
}

SourceReader folder_reader(const fs::path& root, bool find_assets) {
  const fs::path real_root = fs::weakly_canonical(fs::absolute(root));
  SourceReader reader;
  reader.read = [=](const std::string& folder, const std::string& path,
                    std::size_t limit) -> std::optional<std::string> {
    std::error_code error;
    const fs::path real = fs::canonical(real_root / folder / path, error);
    if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory)
      return std::nullopt;
    if (error) throw Error(error.message());
    if (!is_inside(real, real_root / folder))
      throw Error(folder.empty() ? "it lies outside the root folder"
                                 : "it lies outside the assets directory");
    return limit > 2 * kMaxSourceBytes ? read_whole_file(real, limit) : read_file(real, limit);
  };
  reader.list = [=](const std::string& folder, const std::string& path) {
    std::vector<std::string> names;
    std::error_code error;
    const fs::path real = fs::canonical(real_root / folder / path, error);
    if (error || !is_inside(real, real_root / folder)) return names;
    for (const fs::directory_entry& entry : fs::directory_iterator(real, error)) {
      names.push_back(entry.path().filename().string() + (entry.is_directory(error) ? "/" : ""));
    }
    std::ranges::sort(names);
    return names;
  };
  if (find_assets) reader.assets_of = std::bind_front(find_assets_of, real_root);
  const fs::path shown = root.lexically_normal();
  reader.prefix = shown == "." || shown.empty() ? "" : (shown / "").generic_string();
  return reader;
}

SourceReader memory_reader(std::map<std::string, std::string> files) {
  const auto shared = std::make_shared<const std::map<std::string, std::string>>(std::move(files));
  SourceReader reader;
  reader.read = [shared](const std::string& folder, const std::string& path, std::size_t limit) {
    const auto found = shared->find(join_path(folder, path));
    return found == shared->end() ? std::nullopt : std::optional(found->second.substr(0, limit + 1));
  };
  reader.list = [shared](const std::string& folder, const std::string& directory) {
    const std::string prefix =
        folder.empty() && directory.empty() ? "" : join_path(join_path(folder, directory), "");
    std::set<std::string> names;
    for (const auto& [path, text] : *shared) {
      if (!path.starts_with(prefix)) continue;
      const std::size_t slash = path.find('/', prefix.size());
      names.insert(
          path.substr(prefix.size(), slash == std::string::npos ? slash : slash + 1 - prefix.size()));
    }
    return std::vector(names.begin(), names.end());
  };
  return reader;
}

fs::path default_root(const fs::path& file, const fs::path& given) {
  const fs::path folder = file.parent_path() / ".";
  fs::path climb = folder;
  for (fs::path at = (fs::absolute(folder) / "").lexically_normal().parent_path(); at.has_relative_path();
       at = at.parent_path()) {
    if (at.filename() == "recipes") return climb.lexically_normal();
    climb /= "..";
  }
  return (fs::is_directory(given) ? given : folder).lexically_normal();
}

}  // namespace tilewright
