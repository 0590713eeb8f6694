#include "geometry/preview/baked_shader.hpp"

#include "geometry/light/probes.hpp"

namespace tilewright {

BakedShader::BakedShader(const Model& level, const RayScene& scene, const BakedLight& baked)
    : layout_(level.lightmaps.value()), scene_(scene), baked_(baked) {
  const ProbeGrid probes(baked.probes);
  for (std::size_t body = level.chunks.size(); body < scene.bodies().size(); ++body) {
    if (layout_.place_of(body).page != LightmapPlace::kNone) continue;
    if (const std::optional<AmbientCube> cube = probes.read(middle_of(scene.bodies()[body])))
      cubes_[body] = *cube;
  }
}

Rgb BakedShader::shade(const RayHit& hit, const SurfacePoint& point, const Vec& to_viewer) const {
  const auto& [page, area] = layout_.place_of(hit.body);
  if (page == LightmapPlace::kNone) {
    const auto cube = cubes_.find(hit.body);
    return cube == cubes_.end()
               ? point.emission
               : Rgb(point.emission +
                     reflect(point, to_viewer, incident_on(cube->second, point.smooth_normal)));
  }
  const Primitive& primitive = scene_.primitive_of(hit);
  const Eigen::Array2f uv = blend_corners(primitive, hit.triangle, hit.weights, [&](std::uint32_t i) {
    return Eigen::Array2f(primitive.lightmap_uvs[i].data());
  });
  const Eigen::Array2f at = Eigen::Array2i(area.x, area.y).cast<float>() +
                            uv * Eigen::Array2i(area.width, area.height).cast<float>();
  return point.emission + reflect(point, to_viewer, baked_.pages[page].read(at));
}

}  // namespace tilewright
