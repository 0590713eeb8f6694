#include "geometry/light/sources.hpp"

#include "geometry/light/flicker.hpp"

namespace tilewright {
namespace {

constexpr float kHalfDegree = kPi / 360;

}  // namespace

LightSource::LightSource(const Light& light, const RayScene& scene)
    : position_(vec_of(light.position)),
      direction_(vec_of(light.direction)),
      intensity_(rgb_of(light.colour, std::min(light.intensity, 1e15))),
      range_(static_cast<float>(std::min(light.range, 1e9))),
      radius_(static_cast<float>(light.radius)),
      nearest_(std::max(radius_, 0.01F)),
      shadowless_(2e-3F) {
  if (light.cone > 0) {
    const float outer = std::cos(static_cast<float>(light.cone) * kHalfDegree);
    const float inner = std::cos(static_cast<float>(light.cone * kSpotCore) * kHalfDegree);
    cone_scale_ = 1 / std::max(inner - outer, 1e-6F);
    cone_offset_ = -outer * cone_scale_;
  }
  // Its ball shrinks to fit, or it would shine from the far side of a wall that it is near. One that lies in
  // a bulb no larger than itself shines from the bulb's surface.
  constexpr std::uint32_t kFeelers = 64;
  const float whole = radius_;
  const Sobol feelers(0);
  std::uint32_t backs = 0;
  for (std::uint32_t i = 0; i < kFeelers; ++i) {
    const std::optional<RayHit> hit = scene.first_face(position_, on_sphere(feelers[i]), 0, whole * 1.05F);
    if (!hit || !scene.material_of(scene.primitive_of(*hit)).is_opaque()) continue;
    if (hit->is_back) ++backs;
    radius_ = std::min(radius_, hit->distance * 0.9F);
  }
  if (backs == kFeelers) shadowless_ = whole * 2;
}

LightSource::LightSource(const Sun& sun)
    : is_sun_(true),
      direction_(vec_of(sun.direction)),
      intensity_(rgb_of(sun.colour, sun.intensity)),
      radius_(static_cast<float>(sun.width) * kHalfDegree) {}

Beam LightSource::beam_at(const Vec& point) const {
  if (is_sun_) return {-direction_, intensity_};
  const Vec offset = position_ - point;
  const float squared = std::max(offset.squaredNorm(), 1e-12F);
  const Vec direction = offset / std::sqrt(squared);
  const float share = squared / (range_ * range_);
  const float spot = std::clamp(cone_offset_ - direction.dot(direction_) * cone_scale_, 0.0F, 1.0F);
  return {direction, intensity_ * (std::max(0.0F, 1 - share * share) * spot * spot /
                                   std::max(squared, nearest_ * nearest_))};
}

Rgb LightSource::visibility(const RayScene& scene, const Vec& point, const Random2& random) const {
  const Vec offset = is_sun_ ? Vec(-direction_) : Vec(position_ - point);
  if (!is_sun_ && offset.norm() <= shadowless_) return Rgb::Ones();
  const auto [across, up] = tangents_of(offset.normalized());
  const Eigen::Vector2f on_disc = in_disc(random) * radius_;
  const Vec aim = offset + across * on_disc.x() + up * on_disc.y();
  const float distance = aim.norm();
  return scene.transmittance(point, aim / distance, is_sun_ ? RayScene::kFar : distance - shadowless_);
}

bool LightSource::reaches(const Eigen::AlignedBox3f& box) const {
  return is_sun_ || box.squaredExteriorDistance(position_) < range_ * range_;
}

LightSources::LightSources(const Model& model, const RayScene& scene)
    : sky_(model.lighting.sky ? rgb_of(model.lighting.sky->colour, model.lighting.sky->intensity)
                              : Rgb::Zero()),
      ambient_(rgb_of(model.lighting.ambient)) {
  if (model.lighting.sun && model.lighting.sun->intensity > 0) sun_.emplace(*model.lighting.sun);
  const std::vector<Light>& lights = model.effects.lights;
  const Flicker flicker = group_by_flicker(lights);
  std::vector<csg::Box> boxes;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (lights[i].intensity <= 0 || lights[i].range <= 0) continue;
    lamps_.emplace_back(lights[i], scene).flicker_group = flicker.groups[i];
    const Vec position = vec_of(lights[i].position);
    const Vec reach = Vec::Constant(static_cast<float>(std::min(lights[i].range, 1e9)));
    boxes.push_back(snapped({position - reach, position + reach}));
  }
  tree_.build(boxes);
}

csg::Box LightSources::snapped(const Eigen::AlignedBox3f& box) {
  const auto point = [](const Vec& at) -> csg::Point {
    const Eigen::Vector3i steps = (at.cwiseMax(-2e4F).cwiseMin(2e4F) * csg::kMetre).cast<int>();
    return {steps.x(), steps.y(), steps.z()};
  };
  return {point(box.min()), point(box.max())};
}

}  // namespace tilewright
