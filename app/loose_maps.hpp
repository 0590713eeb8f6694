#pragma once
#include "app/asset_files.hpp"

namespace tilewright::app {

/// Bakes an asset and writes its maps as PNG files, and also in `format`. Returns the maps of its first
/// frame. An animation is baked and written a few rows of frames at a time, so its sheets need not fit in
/// memory.
Maps write_loose_maps(AssetFiles& files, std::string_view format);

}  // namespace tilewright::app
