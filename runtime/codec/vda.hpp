#pragma once
#include "compiler/project/project.hpp"
#include "runtime/image/image.hpp"

namespace tilewright {

inline bool has_vda(const Asset& asset) { return asset.stack() || asset.terrain_map(); }

/// Veduta's cooked file for a `.vtex`, whose level 0 is `picture`, or for a `.vmap`.
std::string encode_vda(const Asset& asset, const Image& picture, const SourceReader& reader);

}  // namespace tilewright
