#include "geometry/preview/shading.hpp"

namespace tilewright {

SurfacePoint surface_at(const RayScene& scene, const RayHit& hit, const Vec& from, const Vec& direction,
                        bool nearest) {
  const SceneBody& body = scene.bodies()[hit.body];
  const Primitive& primitive = scene.primitive_of(hit);
  const SurfaceMaterial& material = scene.material_of(primitive);
  const auto blend = [&](const auto& of) { return blend_corners(primitive, hit.triangle, hit.weights, of); };
  const Eigen::Vector2f uv = scene.uv_of(hit);
  const float side = hit.is_back ? -1 : 1;

  SurfacePoint point{material.read(uv, nearest), from + direction * hit.distance,
                     hit.normal.normalized() * side};
  const Vec smooth = blend([&](std::uint32_t i) { return Vec(primitive.vertices[i].normal.data()); });
  point.normal = point.smooth_normal =
      (body.is_copy ? Vec(body.for_normals * smooth) : smooth).normalized() * side;
  if (!primitive.colours.empty())
    point.albedo *= blend([&](std::uint32_t i) { return Rgb(primitive.colours[i].data()); });
  if (const std::optional<Vec> bump = material.normal(uv, nearest)) {
    Vec tangent = blend([&](std::uint32_t i) { return Vec(primitive.vertices[i].tangent.data()); });
    if (body.is_copy) tangent = (body.transform.linear() * tangent).normalized();
    const float hand = primitive.vertices[primitive.indices[3 * std::size_t{hit.triangle}]].tangent[3];
    point.normal = (tangent * (side * bump->x()) + point.normal.cross(tangent) * (hand * bump->y()) +
                    point.normal * bump->z())
                       .normalized();
  }
  return point;
}

Rgb reflect(const SurfacePoint& point, const Vec& to_viewer, const Beam& beam, float focused) {
  const float light = point.normal.dot(beam.direction);
  const float flat = point.smooth_normal.dot(beam.direction);
  if (light <= 0 || flat <= 0) return Rgb::Zero();
  const float view = std::max(point.normal.dot(to_viewer), 0.02F);
  const Vec half = (to_viewer + beam.direction).normalized();
  const float alpha = 1 + (std::max(point.roughness * point.roughness, 0.02F) - 1) * focused;
  const float peak = point.normal.dot(half);
  const float spread = peak * peak * (alpha * alpha - 1) + 1;
  const float distribution = alpha * alpha / (kPi * spread * spread);
  const float visibility = 0.5F / (2 * light * view * (1 - alpha) + (light + view) * alpha);
  const float grazing = 1 - half.dot(to_viewer);
  const Rgb base = 0.04F * (1 - point.metallic) + point.albedo * point.metallic;
  const Rgb fresnel = base + (1 - base) * (grazing * grazing * grazing * grazing * grazing);
  // The occlusion map also stands in for the shadows that relief would cast at low angles.
  const float aperture = std::clamp(flat + 2 * point.occlusion * point.occlusion - 1, 0.25F, 1.0F);
  return (point.albedo * ((1 - point.metallic) / kPi) + fresnel * (distribution * visibility)) *
         beam.irradiance * (light * aperture);
}

Rgb reflect(const SurfacePoint& point, const Vec& to_viewer, const Incident& light) {
  constexpr float kLowest = 0.2F;  // the cosine below which a beam fades into the ambient light
  const float length = std::max(light.direction.norm(), 1e-4F);
  const float focused = std::min(length, 1.0F);
  const Vec direction = light.direction / length;
  const float cosine = std::max(point.smooth_normal.dot(direction), 0.0F);
  const float strength = focused / std::max(cosine, kLowest);
  return reflect(point, to_viewer, Beam{direction, light.irradiance * strength}, focused) +
         point.albedo * light.irradiance * (point.occlusion * (1 - strength * cosine) / kPi);
}

}  // namespace tilewright
