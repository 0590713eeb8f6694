#pragma once
#include "geometry/preview/shading.hpp"

namespace tilewright {

/// Lights a level as a game does: from its lightmaps, and each Part that moves from the probes at its middle.
class BakedShader {
 public:
  /// The arguments must outlive it.
  BakedShader(const Model& level, const RayScene& scene, const BakedLight& baked);

  [[nodiscard]] Rgb shade(const RayHit& hit, const SurfacePoint& point, const Vec& to_viewer) const;

 private:
  const LightmapLayout& layout_;
  const RayScene& scene_;
  const BakedLight& baked_;
  std::unordered_map<std::size_t, AmbientCube> cubes_;  // by body
};

}  // namespace tilewright
