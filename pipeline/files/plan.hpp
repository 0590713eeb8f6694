#pragma once
#include "pipeline/assets/compile_assets.hpp"
#include "pipeline/options.hpp"

/// The one list of what a build writes. Clashes, manifests and the cache all go by it.
namespace tilewright {

struct PlannedAsset {
  const CompiledAsset* compiled = nullptr;
  bool is_wanted = true;  ///< Else it is only worn, and its files are another build's to write.
  std::vector<PlannedFile> files;

  /// Null if there is no such file. Either kind of normal map is `Usage::Normal` here.
  [[nodiscard]] const PlannedFile* find(FileRole role, Usage usage = Usage::BaseColor, int surface = 0) const;
};

struct PlannedBuild {
  BuildOptions options;
  CompiledAssets compiled;
  std::vector<PlannedAsset> assets;  ///< One for each of `compiled`.
  Diagnostics clashes;               ///< Assets that would write one file.
};

/// Compiles the inputs and all that they wear. The plan's problems are those of its compilations, and its
/// clashes.
PlannedBuild plan_files(std::span<const Input> inputs, const BuildOptions& options);

}  // namespace tilewright
