#pragma once
#include "geometry/light/irradiance.hpp"
#include "geometry/light/texels.hpp"

namespace tilewright::baking {

/// The level as rays see it in one bounce.
struct LitScene {
  const RayScene& rays;
  const Texels& texels;
  std::span<Radiance> radiance;  ///< For each texel.
  Rgb sky;

  /// Follows a ray through whatever is not opaque. `visit` gets the share of the light that comes back from
  /// each texel that it meets, and that texel's number. Returns the share that comes from the sky.
  template <class Visit>
  Rgb follow(const Vec& from, const Vec& direction, const Visit& visit) const {
    Rgb share = Rgb::Ones();
    float start = 0;
    for (int layer = 0; layer < RayScene::kMostLayers; ++layer) {
      const std::optional<RayHit> hit = rays.first_face(from, direction, start, RayScene::kFar);
      if (!hit) return share;
      if (hit->is_back) break;
      visit(share, texels.at(*hit));
      const SurfaceMaterial& material = rays.material_of(rays.primitive_of(*hit));
      if (material.is_opaque()) break;
      share *= material.transmittance(rays.uv_of(*hit));
      if (share.isZero(0)) break;
      start = RayScene::past(*hit);
    }
    return Rgb::Zero();
  }
};

/// Each count is a power of two.
struct GatherRays {
  std::uint32_t least;  ///< From each texel.
  /// A small chart has few texels to filter, so each casts more, to make up this many.
  std::uint32_t for_chart;
  std::uint32_t most;      ///< From each texel, however small its chart is.
  bool aims;               ///< Half as many again go to bright spots.
  bool is_sparse = false;  ///< Only one texel of each four casts rays, and counts for all.
  int smoothing;           ///< Rounds of the filter. Each adds half a square texel to its variance.
};

/// What the surfaces and the sky give each texel, filtered within each chart. Each `pass` has noise of its
/// own.
std::vector<Irradiance> gather(const LitScene& scene, GatherRays rays, std::uint32_t pass);

}  // namespace tilewright::baking
