#pragma once
#include "geometry/preview/shading.hpp"

namespace tilewright {

/// The random numbers of one sample of one pixel.
class PixelSampler {
 public:
  PixelSampler(std::uint32_t pixel, std::uint32_t sample) : seed_(mix_bits(pixel)), sample_(sample) {}
  Random2 next() { return Sobol(seed_++)[sample_]; }

 private:
  std::uint32_t seed_;
  std::uint32_t sample_;
};

/// The light that leaves one point towards the viewer.
struct Shaded {
  Rgb direct = Rgb::Zero();
  Rgb ambient = Rgb::Zero();  ///< Noisy, and still to be multiplied by `diffuse`.
  Rgb diffuse = Rgb::Zero();
};

/// Lights each pixel from the same sources as a bake, with one bounce. A piece is seen closer than any
/// lightmap bears.
class TracedShader {
 public:
  TracedShader(const Model& model, const RayScene& scene);

  [[nodiscard]] Shaded shade(const SurfacePoint& point, const Vec& to_viewer, PixelSampler& sampler) const;

 private:
  [[nodiscard]] Rgb direct(const SurfacePoint& point, const Vec& to_viewer, PixelSampler& sampler) const;
  [[nodiscard]] Rgb incoming(const SurfacePoint& from, const Vec& direction, PixelSampler& sampler) const;

  const RayScene& scene_;
  LightSources sources_;
  bool bounces_;
};

}  // namespace tilewright
