#pragma once

#include <map>
#include <string>

#include "geometry/export/target.hpp"
#include "geometry/kit/surface.hpp"
#include "runtime/bake.hpp"

/// From a surface's images to those that a mesh file needs. Assets and props go the same way.
namespace tilewright {

inline constexpr std::array kMeshUsages{Usage::BaseColor, Usage::Normal, Usage::Orm, Usage::Emissive};

enum class MeshFormat : std::uint8_t { Glb, Obj };

/// How the pictures of a mesh are encoded. `Webp` may lose a little; `runtime/codec/webp.hpp` says how much.
enum class ImageFormat : std::uint8_t { Png, Webp, ExactWebp };

/// The textures of one surface.
struct SurfaceMaps {
  /// Each is an image file's bytes; or, where the mesh file only refers to it, its path from that file's
  /// folder.
  std::map<Usage, std::string> files;
  Alpha alpha = Alpha::Opaque;
  bool unfolded = false;  ///< Each image holds its own mirror images, 2 x 2, so UVs are halved.
  /// For an OBJ: the means of the maps, which are left out if they are the same all over.
  double roughness = 1;
  double metallic = 1;
  bool has_orm = false;
};

struct MeshImages {
  Maps images;            ///< One that needed no change is the very image that came in.
  SurfaceMaps maps;       ///< With no files yet.
  bool all_srgb = false;  ///< The maps of numbers are sRGB-encoded too.

  [[nodiscard]] std::string encoded(Usage usage, ImageFormat format = ImageFormat::Png) const;
};

/// Colour is bled into clear texels. A mirroring surface is unfolded where no sampler can do that. For an
/// OBJ, roughness, metalness and opacity each get an image of their own. Requires: a single frame.
MeshImages mesh_images(const Maps& images, Wrap wrap, MeshFormat format, const Target& target);

/// Frame 0 of those of a bake's images that a mesh wears.
Maps first_frame(const Bake& bake);

/// Frame 0 of a bake, encoded for a GLB.
SurfaceMaps encode_maps(const Bake& bake, const Target& target = kTargets[0]);
/// The pictures of a prop's material, as the bytes of files. Nothing for an asset's surface.
SurfaceMaps encode_own_maps(const Surface& surface, MeshFormat format, const Target& target,
                            ImageFormat images = ImageFormat::Png);
/// The file that one of those came from, if it serves as it is. A JPEG is never encoded again.
const std::string* original_file(const Surface& surface, const MeshImages& mesh, Usage usage,
                                 ImageFormat images);

}  // namespace tilewright
