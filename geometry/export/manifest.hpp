#pragma once
#include "geometry/level/model.hpp"
#include "runtime/bake.hpp"

namespace tilewright {

/// The `asset/1` description of what was built. `files` maps each usage to a path from the manifest's folder.
/// `bake` is null for a level, and `model` for an asset with no mesh.
std::string manifest(const Asset& asset, const Bake* bake, const Model* model,
                     const std::map<std::string, std::string>& files);

}  // namespace tilewright
