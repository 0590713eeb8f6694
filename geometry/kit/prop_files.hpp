#pragma once

#include <optional>
#include <string>

#include "compiler/project/project.hpp"

namespace tilewright {

/// Finds the files of one prop, through the project so that all of them lie inside the root.
class PropFiles {
 public:
  struct File {
    std::string path;  ///< From the root.
    std::string bytes;
  };

  PropFiles(std::string obj, Project& project, Report& report)
      : obj_(std::move(obj)), project_(project), report_(report) {}

  /// In any letter case. Throws `Error` for a file that is there but cannot be used.
  std::optional<File> read(const std::string& path);
  /// What the file `owner` calls `name`. Exporters often write a path of the artist's own machine, so failing
  /// that it is the file of that name beside the owner, beside the OBJ, or in `textures` there.
  std::optional<File> find(const std::string& owner, std::string_view name);

  [[nodiscard]] Diagnostics& diagnostics() const { return report_.diagnostics; }

 private:
  std::string obj_;
  Project& project_;
  Report& report_;
};

}  // namespace tilewright
