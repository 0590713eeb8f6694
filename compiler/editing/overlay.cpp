#include "compiler/editing/overlay.hpp"

#include <algorithm>

namespace tilewright::editing {

SourceReader with_texts(SourceReader reader, std::map<std::string, std::string> texts) {
  const SourceReader held = memory_reader(std::move(texts));
  reader.read = [stored = std::move(reader.read), held](const std::string& folder, const std::string& path,
                                                        std::size_t limit) {
    std::optional<std::string> text = held.read(folder, path, limit);
    return text ? std::move(text) : stored(folder, path, limit);
  };
  reader.list = [stored = std::move(reader.list), held](const std::string& folder, const std::string& path) {
    std::vector<std::string> names;
    std::ranges::set_union(held.list(folder, path),
                           stored ? stored(folder, path) : std::vector<std::string>(),
                           std::back_inserter(names));
    return names;
  };
  return reader;
}

std::vector<std::string> files_under(const SourceReader& reader) {
  constexpr int kDeepest = 16;
  constexpr std::size_t kMostFolders = 20'000;
  std::vector<std::string> files;
  std::vector<std::string> folders{""};
  for (std::size_t next = 0; next < std::min(folders.size(), kMostFolders) && reader.list; ++next) {
    const std::string folder = folders[next];
    for (const std::string& name : reader.list("", folder)) {
      if (name.starts_with('.')) continue;
      if (!name.ends_with('/')) {
        files.push_back(folder + name);
      } else if (std::ranges::count(folder, '/') < kDeepest) {
        folders.push_back(folder + name);
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace tilewright::editing
