#pragma once
#include <filesystem>
#include <vector>

#include "compiler/project/reader.hpp"

namespace tilewright {

struct FolderWalk {
  std::vector<std::filesystem::path> files;    ///< Folder by folder, in the order in which people count.
  std::vector<std::filesystem::path> folders;  ///< The first one too.
  /// Linked folders that lie outside the root, and were not entered.
  std::vector<std::filesystem::path> links_out;
};

/// All under `folder` but names that start with a dot. Links are followed, except round a cycle. Throws
/// `Error`.
FolderWalk walk_folder(const std::filesystem::path& folder, const std::filesystem::path& root);

/// Absolute, with links resolved as far as it exists.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Whether `path` is `folder` or lies under it, going by their spelling.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

/// A reader of `root` that finds nothing outside `fence`, a real path. An empty one keeps nothing out.
SourceReader fenced(SourceReader reader, const std::filesystem::path& root,
                    const std::filesystem::path& fence);

}  // namespace tilewright
