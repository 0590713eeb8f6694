#pragma once
#include <span>
#include <string_view>

namespace tilewright::app {

struct LibraryFile {
  std::string_view path;
  std::string_view bytes;
};

/// The files of `recipes/`, as they were when the command was built.
std::span<const LibraryFile> library();

}  // namespace tilewright::app
