#pragma once
#include <map>
#include <string>

#include "runtime/bake.hpp"

namespace tilewright {

enum class Alpha : std::uint8_t { Opaque, Cutout, Blend };

Alpha alpha_of(const Image& colour);

/// The textures of one surface. For a GLB each string is a PNG file's bytes; for an OBJ it is that file's
/// path from the MTL's folder.
struct SurfaceMaps {
  std::map<Usage, std::string> files;
  Alpha alpha = Alpha::Opaque;
};

/// Frame 0 of a bake, encoded for a GLB.
SurfaceMaps encode_maps(const Bake& bake);

inline constexpr std::array kMeshUsages{Usage::BaseColor, Usage::Normal, Usage::Orm, Usage::Emissive};

}  // namespace tilewright
