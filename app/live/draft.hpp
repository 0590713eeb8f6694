#pragma once
#include <filesystem>

#include "pipeline/assets/compile_assets.hpp"
#include "pipeline/sources/folder_walk.hpp"
#include "pipeline/sources/trace.hpp"
#include "runtime/baker.hpp"

/// What the language server and the studio share.
namespace tilewright::app {

/// Unsaved texts, by absolute path.
using Texts = std::map<std::filesystem::path, std::string>;

/// What an editor is open on. Its paths are absolute, with links resolved.
struct Surroundings {
  std::filesystem::path folder;  ///< Aliases resolve as in a build of this folder,
  std::filesystem::path root;    ///< unless this is set.
  bool fenced = false;           ///< Nothing outside `folder` is read.
  Options options;
};

/// One file as an editor has it, among the project's other files as they are now. Diagnostics and sources
/// have absolute paths as their names.
class Draft {
 public:
  Draft(const std::filesystem::path& file, const Texts& unsaved, const Surroundings& surroundings);

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] const Trace& trace() const { return trace_; }
  [[nodiscard]] Baker& baker() { return baker_; }
  [[nodiscard]] Project& project() { return baker_.project(); }
  [[nodiscard]] Report& report() { return report_; }
  /// Null, with a diagnostic, if the file cannot be read.
  [[nodiscard]] const Document* document() const { return document_; }
  [[nodiscard]] bool is_recipe() const;

  /// Compiles an asset, which comes first in the result, and reports the problems.
  CompiledAssets compile(const Asset& asset, const CompileSettings& settings) {
    return compile_asset({&baker_, asset}, settings, report_);
  }
  /// Reports the problems of the file's assets and of all that they wear.
  void check();

  /// The text that a diagnostic is located in; an empty one if it cannot be read.
  const Source& source_of(const Diagnostic& diagnostic);

 private:
  const Surroundings& surroundings_;
  std::filesystem::path root_;
  Trace trace_;
  Baker baker_;
  Report report_;
  const Document* document_;
  std::map<std::string, Source> sources_;
};

}  // namespace tilewright::app
