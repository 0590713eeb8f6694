#pragma once
#include "geometry/preview/traced_shader.hpp"

namespace tilewright {

/// What one pixel saw.
struct Exposure {
  Shaded light;
  Vec normal = Vec::Zero();  ///< Of the flat face; with `offset`, its plane.
  float offset = 0;
};

/// Smooths the ambient light within each plane, adds bloom if there is `glare`, and maps the tones to an Rgb8
/// picture.
Image develop(std::span<const Exposure> pixels, int width, int height, float exposure, bool glare);

}  // namespace tilewright
