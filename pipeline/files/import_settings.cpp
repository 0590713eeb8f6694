#include "pipeline/files/import_settings.hpp"

#include <fmt/format.h>

#include "pipeline/output/provenance.hpp"

namespace tilewright {

/// Left to itself, Godot compresses a picture with loss once it is used in 3D, and repaints the clear texels
/// of packed maps.
std::string import_settings(const PlannedAsset& asset, const PlannedFile& picture) {
  constexpr int kEnable = 1;
  constexpr int kDisable = 2;
  const bool is_normal = picture.usage == Usage::Normal || picture.usage == Usage::NormalGreenDown;
  const bool is_sheet = picture.role == FileRole::Map && asset.compiled->compilation.info.frames > 1;
  return fmt::format(R"({}
[remap]

importer="texture"
type="CompressedTexture2D"

[params]

compress/mode=0
compress/normal_map={}
mipmaps/generate={}
process/fix_alpha_border={}
process/normal_map_invert_y={}
detect_3d/compress_to=0
)",
                     kImportSignature, is_normal ? kEnable : kDisable, !is_sheet,
                     picture.usage == Usage::BaseColor, picture.usage == Usage::NormalGreenDown);
}

}  // namespace tilewright
