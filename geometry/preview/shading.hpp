#pragma once
#include "geometry/light/baked_light.hpp"
#include "geometry/light/sources.hpp"

/// glTF's metallic-roughness shading. The shaders in `engines/` do the same sums.
namespace tilewright {

/// A point that a ray met, with its textures read.
struct SurfacePoint : MaterialSample {
  Vec position;
  Vec flat_normal;
  Vec smooth_normal;  ///< Of the vertices.
  Vec normal;         ///< With the normal map.
};

SurfacePoint surface_at(const RayScene& scene, const RayHit& hit, const Vec& from, const Vec& direction,
                        bool nearest);

/// The radiance that a beam gives towards the viewer. One that is less `focused` than 1 has a wider
/// highlight.
Rgb reflect(const SurfacePoint& point, const Vec& to_viewer, const Beam& beam, float focused = 1);

/// That of baked light: as much of it as has a direction is a beam, and the rest is ambient. A matt surface
/// with no normal map so shows albedo * E / pi.
Rgb reflect(const SurfacePoint& point, const Vec& to_viewer, const Incident& light);

}  // namespace tilewright
