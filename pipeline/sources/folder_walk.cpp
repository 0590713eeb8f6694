#include "pipeline/sources/folder_walk.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grammar/diagnostic.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// Links to folders with more links can multiply without a cycle.
constexpr int kMostLinks = 4096;

class Walker {
 public:
  explicit Walker(const fs::path& root) : root_(fs::canonical(root)) {}

  void enter(const fs::path& folder, const fs::path& real) {
    walk.folders.push_back(folder);
    way_.push_back(real);
    std::vector<std::pair<std::string, fs::directory_entry>> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (std::string name = entry.path().filename().string(); !name.starts_with('.'))
        entries.emplace_back(std::move(name), entry);
    }
    std::ranges::sort(entries, [](const auto& a, const auto& b) { return counts_before(a.first, b.first); });
    for (const auto& [name, entry] : entries) {
      if (std::error_code broken; !entry.is_directory(broken)) {
        walk.files.push_back(entry.path());
      } else if (entry.is_symlink()) {
        follow(entry.path());
      } else {
        enter(entry.path(), real / name);
      }
    }
    way_.pop_back();
  }

  FolderWalk walk;

 private:
  void follow(const fs::path& link) {
    const fs::path real = fs::canonical(link);
    if (std::ranges::any_of(way_, [&real](const fs::path& above) { return lies_in(above, real); })) return;
    if (++links_ > kMostLinks)
      throw Error(fmt::format("{} leads through more than 4,096 linked folders", walk.folders[0].string()));
    if (lies_in(real, root_)) {
      enter(link, real);
    } else {
      walk.links_out.push_back(link);
    }
  }

  fs::path root_;
  std::vector<fs::path> way_;
  int links_ = 0;
};

}  // namespace

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  return error ? fs::absolute(path) : real;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return !folder.empty() && !relative.empty() && *relative.begin() != "..";
}

FolderWalk walk_folder(const fs::path& folder, const fs::path& root) try {
  Walker walker(root);
  walker.enter(folder, fs::canonical(folder));
  return std::move(walker.walk);
} catch (const fs::filesystem_error& error) {
  throw Error(fmt::format("cannot read the folder {}: {}", error.path1().string(), error.code().message()));
}

SourceReader fenced(SourceReader reader, const fs::path& root, const fs::path& fence) {
  if (fence.empty()) return reader;
  const auto allows = [root, fence](const std::string& folder, const std::string& path) {
    return lies_in(real_path(root / folder / path), fence);
  };
  reader.read = [allows, read = std::move(reader.read)](const std::string& folder, const std::string& path,
                                                        std::size_t limit) {
    if (!allows(folder, path)) throw Error("it lies outside the project's folder");
    return read(folder, path, limit);
  };
  reader.list = [allows, list = std::move(reader.list)](const std::string& folder, const std::string& path) {
    return allows(folder, path) ? list(folder, path) : std::vector<std::string>();
  };
  return reader;
}

}  // namespace tilewright
