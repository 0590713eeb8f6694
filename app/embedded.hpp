#pragma once
#include <span>
#include <string_view>

/// Files that cmake/embed.cmake puts inside the command.
namespace tilewright::app {

struct EmbeddedFile {
  std::string_view path;
  std::string_view bytes;
};

/// Those of `recipes/`.
std::span<const EmbeddedFile> library();
/// The bundle of `app/studio/page/`.
std::span<const EmbeddedFile> studio_page();

}  // namespace tilewright::app
