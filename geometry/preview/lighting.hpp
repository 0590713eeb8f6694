#pragma once
#include <unordered_map>

#include "geometry/preview/preview.hpp"
#include "geometry/preview/ray_scene.hpp"

namespace tilewright {

/// A low-discrepancy sequence of its own for each pixel.
class Sampler {
 public:
  Sampler(std::uint32_t pixel, int sample) : state_(pixel * 0x9e3779b97f4a7c15), sample_(sample) {}
  Eigen::Array2f next();

 private:
  std::uint64_t state_;
  int sample_;
};

/// The light that leaves one point towards the viewer.
struct Radiance {
  Rgb direct = Rgb::Zero();
  Rgb ambient = Rgb::Zero();  ///< Noisy, and still to be multiplied by `diffuse`.
  Rgb diffuse = Rgb::Zero();
};

/// glTF's metallic-roughness shading, with shadows and one bounce.
class Lighting {
 public:
  Lighting(const RayScene& scene, const Model& model, const View& view);

  [[nodiscard]] Radiance shade(const Hit& hit, const Vec& to_viewer, Sampler& sampler) const;

 private:
  struct Lamp {
    Vec position;
    Rgb intensity;
    float range;
  };

  void add(const Lamp& lamp);
  [[nodiscard]] std::span<const Lamp> lamps_near(const Vec& position) const;
  [[nodiscard]] Rgb direct(const Hit& hit, const Vec& to_viewer, Sampler& sampler) const;
  [[nodiscard]] Rgb incoming(const Hit& from, const Vec& direction, Sampler& sampler) const;
  [[nodiscard]] Rgb sky(const Vec& direction) const;

  const RayScene& scene_;
  const View& view_;
  std::unordered_map<std::int64_t, std::vector<Lamp>> lamps_;  // by the squares of ground that they reach
};

}  // namespace tilewright
