#pragma once
#include "pipeline/files/plan.hpp"

namespace tilewright {

/// The text of Godot 4's `.import` file for one of an asset's pictures.
std::string import_settings(const PlannedAsset& asset, const PlannedFile& picture);

}  // namespace tilewright
