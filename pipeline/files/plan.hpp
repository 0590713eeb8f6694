#pragma once
#include "compiler/export/export.hpp"
#include "pipeline/assets/compile_assets.hpp"
#include "pipeline/options.hpp"

/// The one list of what a build writes. Clashes, manifests and the cache all go by it.
namespace tilewright {

/// Where the pictures of props go that several GLBs may refer to. Each is named by its content.
inline constexpr std::string_view kPropsFolder = "_props/";

/// The Files that come from one bake of an asset.
struct LooseMaps {
  struct File {
    const ExportFile* spec;
    std::string path;
  };

  const Compilation* compilation;  ///< The asset's own, or one at a size that an Export asks for.
  std::vector<File> files;
};

struct PlannedAsset {
  const CompiledAsset* compiled = nullptr;
  bool is_wanted = true;  ///< Else it is only worn, and its files are another build's to write.
  std::vector<PlannedFile> files;
  std::vector<LooseMaps> loose;
  std::map<Usage, std::string>
      copies;  ///< The paths of the PNGs that hold one of its own maps just as it is.

  /// Null if there is no such file.
  [[nodiscard]] const PlannedFile* find(FileRole role, Usage usage = Usage::BaseColor, int surface = 0) const;
};

struct PlannedBuild {
  BuildOptions options;
  std::vector<Export> exports;
  CompiledAssets compiled;
  std::deque<Compilation> other_sizes;
  std::vector<PlannedAsset> assets;  ///< One for each of `compiled`.
  Diagnostics clashes;               ///< Files that would have one name.
};

/// How a file of the asset with this alias refers to the one at `path`.
std::string path_from(std::string_view alias, std::string_view path);

/// Compiles the inputs and all that they wear. The plan's problems are those of its compilations, and its
/// clashes.
PlannedBuild plan_files(std::span<const Input> inputs, const BuildOptions& options);

}  // namespace tilewright
