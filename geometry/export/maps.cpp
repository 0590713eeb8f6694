#include "geometry/export/maps.hpp"

#include "runtime/codec/png.hpp"

namespace tilewright {

Alpha alpha_of(const Image& colour) {
  Alpha alpha = Alpha::Opaque;
  for (int y = 0; y < colour.height() && channels_of(colour.format()) == 4; ++y) {
    for (int x = 0; x < colour.width(); ++x) {
      const std::uint8_t value = colour.rgba(x, y)[3];
      if (value == 0) alpha = Alpha::Cutout;
      if (value != 0 && value != 255) return Alpha::Blend;
    }
  }
  return alpha;
}

SurfaceMaps encode_maps(const Bake& bake) {
  SurfaceMaps maps;
  for (const Usage usage : kMeshUsages) {
    const Image* image = bake.find(usage);
    if (image == nullptr) continue;
    const Image frame = image->crop(bake.frame_area(0));
    maps.files[usage] = encode_png(frame, encoding_of(usage));
    if (usage == Usage::BaseColor) maps.alpha = alpha_of(frame);
  }
  return maps;
}

}  // namespace tilewright
