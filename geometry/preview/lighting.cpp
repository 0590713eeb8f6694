#include "geometry/preview/lighting.hpp"

#include <numbers>

namespace tilewright {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kSquare = 4;         // metres
constexpr float kLongestRange = 64;  // a light's share beyond this is too small to see
constexpr float kGlow = 1.6F;  // full emission against a white wall under a light of intensity pi at 1 m

std::int64_t square_of(float x, float z) {
  return (static_cast<std::int64_t>(std::floor(x / kSquare)) << 32) +
         static_cast<std::int64_t>(std::floor(z / kSquare));
}

Vec on_sphere(const Eigen::Array2f& random) {
  const float y = 2 * random[0] - 1;
  const float ring = std::sqrt(1 - y * y);
  return {ring * std::cos(2 * kPi * random[1]), y, ring * std::sin(2 * kPi * random[1])};
}

Vec lifted(const Hit& hit) { return hit.position + hit.flat_normal * (1e-3F + 2e-6F * hit.distance); }
Rgb head_on_reflectance(const Hit& hit) { return 0.04F * (1 - hit.metallic) + hit.albedo * hit.metallic; }

/// Lambert plus GGX, times the cosine.
Rgb reflectance(const Hit& hit, const Vec& to_viewer, const Vec& to_light) {
  const float light = hit.normal.dot(to_light);
  if (light <= 0 || hit.flat_normal.dot(to_light) <= 0) return Rgb::Zero();
  const float view = std::max(hit.normal.dot(to_viewer), 0.02F);
  const Vec half = (to_viewer + to_light).normalized();
  const float alpha = std::max(hit.roughness * hit.roughness, 0.02F);
  const float peak = hit.normal.dot(half);
  const float spread = peak * peak * (alpha * alpha - 1) + 1;
  const float distribution = alpha * alpha / (kPi * spread * spread);
  const float visibility = 0.5F / std::lerp(2 * light * view, light + view, alpha);
  const float grazing = 1 - half.dot(to_viewer);
  const Rgb base = head_on_reflectance(hit);
  const Rgb fresnel = base + (1 - base) * (grazing * grazing * grazing * grazing * grazing);
  // The occlusion map also stands in for the shadows that relief would cast at low angles.
  const float aperture =
      std::clamp(hit.flat_normal.dot(to_light) + 2 * hit.occlusion * hit.occlusion - 1, 0.25F, 1.0F);
  return (hit.albedo * ((1 - hit.metallic) / kPi) + fresnel * (distribution * visibility)) *
         (light * aperture);
}

}  // namespace

Eigen::Array2f Sampler::next() {
  state_ = (state_ ^ (state_ >> 29U)) * 0xbf58476d1ce4e5b9 + 0x9e3779b97f4a7c15;
  state_ = (state_ ^ (state_ >> 32U)) * 0x94d049bb133111eb;
  // Roberts' R2 sequence, from a random start and in a shuffled order so that dimensions do not correlate.
  const auto index = static_cast<std::uint32_t>(sample_) ^ static_cast<std::uint32_t>(state_ >> 30U & 3U);
  const std::uint32_t x = static_cast<std::uint32_t>(state_ >> 32U) + index * 0xc13fa9a9;
  const std::uint32_t y = static_cast<std::uint32_t>(state_ >> 8U) + index * 0x91e10da5;
  return {static_cast<float>(x >> 8U) * 0x1p-24F, static_cast<float>(y >> 8U) * 0x1p-24F};
}

Lighting::Lighting(const RayScene& scene, const Model& model, const View& view) : scene_(scene), view_(view) {
  for (const Light& light : model.effects.lights) {
    const auto channel = [&](int c) {
      return static_cast<float>(srgb_to_linear(light.colour.at(c) / 255.0) * light.intensity);
    };
    add({vec_of(light.position),
         {channel(0), channel(1), channel(2)},
         std::min(static_cast<float>(light.range), kLongestRange)});
  }
  if (view.lantern > 0) {
    const Vec left = Vec::UnitY().cross(vec_of(view.target) - vec_of(view.eye)).normalized();
    add({vec_of(view.eye) + left * 0.35F - Vec::UnitY() * 0.2F,
         Rgb(1, 0.85F, 0.68F) * static_cast<float>(view.lantern), 16});
  }
}

void Lighting::add(const Lamp& lamp) {
  const int steps = static_cast<int>(2 * lamp.range / kSquare) + 1;
  for (int z = 0; z <= steps; ++z) {
    for (int x = 0; x <= steps; ++x) {
      lamps_[square_of(lamp.position.x() - lamp.range, lamp.position.z() - lamp.range) +
             (std::int64_t{x} << 32) + z]
          .push_back(lamp);
    }
  }
}

std::span<const Lighting::Lamp> Lighting::lamps_near(const Vec& position) const {
  const auto found = lamps_.find(square_of(position.x(), position.z()));
  return found == lamps_.end() ? std::span<const Lamp>() : found->second;
}

Rgb Lighting::sky(const Vec& direction) const {
  return vec_of(view_.sky).array() * (1 + 0.6F * direction.y());
}

Rgb Lighting::direct(const Hit& hit, const Vec& to_viewer, Sampler& sampler) const {
  constexpr float kLampRadius = 0.05F;
  const Vec blur = on_sphere(sampler.next());
  Rgb sum = hit.emission * kGlow;
  const auto add_light = [&](const Vec& to_light, float distance, const Rgb& strength) {
    const Rgb lit = reflectance(hit, to_viewer, to_light) * strength;
    if (lit.maxCoeff() > 1e-5F && !scene_.blocked(lifted(hit), to_light, distance)) sum += lit;
  };
  add_light((vec_of(view_.sun_direction).normalized() + blur * 0.04F).normalized(), 1e9F,
            vec_of(view_.sun).array());
  for (const Lamp& lamp : lamps_near(hit.position)) {
    const float squared = (lamp.position - hit.position).squaredNorm();
    const float share = squared / (lamp.range * lamp.range);
    if (!(share < 1)) continue;
    const Vec offset = lamp.position + blur * kLampRadius - hit.position;
    add_light(offset.normalized(), offset.norm() - kLampRadius,
              lamp.intensity * ((1 - share * share) / (squared + 0.01F)));
  }
  return sum;
}

Rgb Lighting::incoming(const Hit& from, const Vec& direction, Sampler& sampler) const {
  constexpr float kBrightest = 1.5F;  // rare bright paths would show as speckles
  const std::optional<Hit> hit = scene_.trace(lifted(from), direction, 1e9F);
  if (!hit) return sky(direction);
  const Rgb open = hit->distance > view_.open_beyond ? sky(direction) : Rgb(sky(hit->normal) * hit->albedo);
  return direct(*hit, -direction, sampler).min(kBrightest) + open;
}

Radiance Lighting::shade(const Hit& hit, const Vec& to_viewer, Sampler& sampler) const {
  Radiance radiance{.direct = direct(hit, to_viewer, sampler)};
  radiance.ambient =
      incoming(hit, (hit.flat_normal * 1.001F + on_sphere(sampler.next())).normalized(), sampler);
  // Smoothing spreads ambient light over the flat face, so the normal map tilts it here instead.
  const float tilt = 1 + 0.5F * (hit.normal.y() - hit.flat_normal.y());
  const Rgb mirrored = head_on_reflectance(hit) * hit.occlusion;
  const bool glossy = hit.metallic > 0.3F;
  radiance.diffuse =
      (hit.albedo * ((1 - hit.metallic) * hit.occlusion) + (glossy ? Rgb::Zero() : mirrored)) * tilt;
  if (!glossy) return radiance;
  Vec bounce = hit.normal * (2 * hit.normal.dot(to_viewer)) - to_viewer +
               on_sphere(sampler.next()) * (hit.roughness * hit.roughness);
  bounce += hit.flat_normal * std::max(0.0F, 0.05F - bounce.dot(hit.flat_normal));
  radiance.direct += mirrored * incoming(hit, bounce.normalized(), sampler);
  return radiance;
}

}  // namespace tilewright
