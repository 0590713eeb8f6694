#pragma once
#include "pipeline/assets/compile_assets.hpp"

namespace tilewright {

/// The `asset/1` description of what was built. `files` maps each key to a path from the manifest's folder.
std::string manifest(const CompiledAsset& compiled, const std::optional<Model>& model,
                     const std::map<std::string, std::string>& files);

}  // namespace tilewright
