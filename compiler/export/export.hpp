#pragma once
#include <map>

#include "compiler/compilation.hpp"
#include "compiler/schema/choices.hpp"

namespace tilewright {

struct ExportFile {
  std::string name;
  std::string path;  ///< A template, with no extension.
  FileFormat format = FileFormat::Png;
  Container container = Container::Dds;
  bool mips = true;
  bool lossy = false;
  bool is_srgb = false;
  bool is_normal = false;
  bool keeps_own_mips = false;  ///< A `.vtex` gets those of its own format.

  /// Where its channels are written.
  std::shared_ptr<Project> project;
  const Block* root = nullptr;
  const Block* block = nullptr;

  [[nodiscard]] bool is_for_cards() const { return format >= FileFormat::Plain; }
  /// From the output folder.
  [[nodiscard]] std::string path_for(std::string_view alias, int size) const;
};

struct Export {
  std::string path;  ///< Of its file, from the root.
  std::string text;  ///< With that of the files that it uses.
  std::vector<int> sizes;
  std::optional<NormalGreen> green;
  std::vector<ExportFile> files;
};

/// Null after an error.
std::shared_ptr<const Export> read_export(SourceReader reader, const std::string& path, Report& report);

/// Reports what only lowering its channels shows.
void check_export(Project& project, const Block& root, Diagnostics& diagnostics);

}  // namespace tilewright
