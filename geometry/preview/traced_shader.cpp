#include "geometry/preview/traced_shader.hpp"

namespace tilewright {
namespace {

Vec lifted(const SurfacePoint& point) { return point.position + point.flat_normal * 1.5e-3F; }

}  // namespace

TracedShader::TracedShader(const Model& model, const RayScene& scene)
    : scene_(scene), sources_(model, scene), bounces_(model.lighting.bounces > 0) {}

Rgb TracedShader::direct(const SurfacePoint& point, const Vec& to_viewer, PixelSampler& sampler) const {
  const Random2 random = sampler.next();
  Rgb sum = Rgb::Zero();
  sources_.for_each_reaching({point.position, point.position}, [&](const LightSource& source) {
    const Rgb lit = reflect(point, to_viewer, source.beam_at(point.position));
    if (lit.maxCoeff() > 1e-6F) sum += lit * source.visibility(scene_, lifted(point), random);
  });
  return sum;
}

Rgb TracedShader::incoming(const SurfacePoint& from, const Vec& direction, PixelSampler& sampler) const {
  constexpr float kBrightest = 1.5F;  // rare bright paths would show as speckles
  Rgb share = Rgb::Ones();
  Rgb sum = Rgb::Zero();
  float start = 0;
  for (int layer = 0; layer < RayScene::kMostLayers && !share.isZero(0); ++layer) {
    const std::optional<RayHit> hit = scene_.first_front(lifted(from), direction, start, RayScene::kFar);
    if (!hit) return sum + share * sources_.sky();
    const SurfacePoint point = surface_at(scene_, *hit, lifted(from), direction, true);
    Rgb leaving = point.emission;
    if (bounces_) {
      leaving += direct(point, -direction, sampler).min(kBrightest);
      if (!sources_.sky().isZero(0))
        leaving +=
            point.albedo * sources_.sky() *
            scene_.transmittance(lifted(point), Hemisphere(point.flat_normal).direction(sampler.next()),
                                 RayScene::kFar);
    }
    sum += share * leaving * point.alpha;
    if (point.alpha >= 1) break;
    share *= scene_.material_of(scene_.primitive_of(*hit)).transmittance(scene_.uv_of(*hit));
    start = RayScene::past(*hit);
  }
  return sum;
}

Shaded TracedShader::shade(const SurfacePoint& point, const Vec& to_viewer, PixelSampler& sampler) const {
  Shaded shaded{.direct = point.emission + direct(point, to_viewer, sampler)};
  shaded.ambient = incoming(point, Hemisphere(point.flat_normal).direction(sampler.next()), sampler) +
                   sources_.ambient() / kPi;
  const bool is_glossy = point.metallic > 0.3F;
  shaded.diffuse = point.albedo * point.occlusion * (is_glossy ? 1 - point.metallic : 1);
  if (!is_glossy) return shaded;
  Vec bounce = point.normal * (2 * point.normal.dot(to_viewer)) - to_viewer +
               on_sphere(sampler.next()) * (point.roughness * point.roughness);
  bounce += point.flat_normal * std::max(0.0F, 0.05F - bounce.dot(point.flat_normal));
  shaded.direct += point.albedo * (point.metallic * point.occlusion) *
                   (incoming(point, bounce.normalized(), sampler) + sources_.ambient() / kPi);
  return shaded;
}

}  // namespace tilewright
