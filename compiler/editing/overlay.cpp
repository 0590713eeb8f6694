#include "compiler/editing/overlay.hpp"

#include <algorithm>
#include <memory>

namespace tilewright::editing {

SourceReader with_texts(SourceReader reader, std::map<std::string, std::string> texts) {
  reader.read = [stored = std::move(reader.read),
                 shared = std::make_shared<const decltype(texts)>(std::move(texts))](
                    const std::string& folder, const std::string& path, std::size_t limit) {
    const auto found = shared->find(join_path(folder, path));
    return found != shared->end() ? std::optional(found->second.substr(0, limit + 1))
                                  : stored(folder, path, limit);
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
