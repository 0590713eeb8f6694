// A material on a ball or a square, in a studio whose light is known in closed form. So gloss shows with no
// noise.
#include "geometry/preview/film.hpp"
#include "geometry/preview/preview.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

/// An evenly lit panel. Its extents are in radians.
struct Softbox {
  Vec direction;
  float half_width, half_height;
  Rgb radiance;
};

const std::array kSoftboxes{
    Softbox{Vec(-0.76F, 0.56F, 0.33F).normalized(), 0.3F, 0.22F, Rgb(13.5F, 12.9F, 12)},
    Softbox{Vec(0.9F, 0.2F, 0.3F).normalized(), 0.09F, 0.5F, Rgb(3, 3.3F, 3.9F)},
    Softbox{Vec(0.12F, 0.93F, -0.2F).normalized(), 0.42F, 0.1F, Rgb(3, 3, 3)}};

/// The share of a bell of width `blur` about `x` that lies within `half` of 0.
float share_within(float x, float half, float blur) {
  return 0.5F * (std::erf((x + half) / blur) - std::erf((x - half) / blur));
}

/// The studio's walls and floor, without the softboxes.
Rgb room_towards(const Vec& direction, float blur) {
  const float above = 0.5F + 0.5F * std::erf((direction.y() + 0.12F) / blur);
  return Rgb(0.12F, 0.108F, 0.095F) * ((1 - above) * (1.2F + 0.6F * direction.y())) +
         Rgb(0.3F, 0.32F, 0.36F) * (above * (1 - 0.45F * direction.y()));
}

/// What a mirror shows in a direction, if it spreads its rays by about `blur` radians.
Rgb studio_towards(const Vec& direction, float blur) {
  Rgb sum = room_towards(direction, blur);
  for (const Softbox& box : kSoftboxes) {
    const Vec right = Vec::UnitY().cross(box.direction).normalized();
    const float across = std::atan2(direction.dot(right), direction.dot(box.direction));
    const float up = std::asin(std::clamp(direction.dot(box.direction.cross(right)), -1.0F, 1.0F));
    sum +=
        box.radiance * (share_within(across, box.half_width, blur) * share_within(up, box.half_height, blur));
  }
  return sum;
}

Rgb shade_in_studio(const MaterialSample& sample, const Vec& normal, const Vec& to_viewer) {
  Rgb diffuse = room_towards(normal, 1.2F) * sample.occlusion;
  for (const Softbox& box : kSoftboxes)
    diffuse +=
        box.radiance * (4 * box.half_width * box.half_height * std::max(0.0F, normal.dot(box.direction)) /
                        kPi * (0.4F + 0.6F * sample.occlusion));
  const float facing = std::max(normal.dot(to_viewer), 0.0F);
  const float alpha = sample.roughness * sample.roughness;
  const Rgb base = 0.04F * (1 - sample.metallic) + sample.albedo * sample.metallic;
  const Rgb fresnel = base + (base.max(1 - sample.roughness) - base) * std::pow(1 - facing, 5.0F);
  const Vec mirrored = ((normal * (2 * facing) - to_viewer) * (1 - alpha) + normal * alpha).normalized();
  return sample.emission + sample.albedo * (1 - sample.metallic) * diffuse +
         fresnel * studio_towards(mirrored, 0.01F + 1.5F * alpha) * sample.occlusion;
}

/// Where a ray meets the swatch.
struct SwatchPoint {
  Eigen::Vector2f uv;
  Vec normal, tangent;
};

const Vec kSwatchEye(0, 0, 5);

/// The unit ball. The image goes round it three times, and is not stretched at the equator.
std::optional<SwatchPoint> on_ball(const Vec& direction, float aspect) {
  constexpr float kRepeats = 3;
  const float along = -kSwatchEye.dot(direction);
  const float inside = 1 - (kSwatchEye + direction * along).squaredNorm();
  if (inside <= 0) return std::nullopt;
  const Vec at = (kSwatchEye + direction * (along - std::sqrt(inside))).normalized();
  const float per_radian = kRepeats / (2 * kPi);
  return SwatchPoint{
      {0.5F + std::atan2(at.x(), at.z()) * per_radian, 0.5F - std::asin(at.y()) * per_radian * aspect},
      at,
      Vec(at.z(), 0, -at.x()).normalized()};
}

/// One repeat, leaning back so that its far part mirrors a softbox.
std::optional<SwatchPoint> on_square(const Vec& direction, float aspect) {
  const Vec normal = Vec(0, 0.55F, 0.835F).normalized();
  const Vec at = kSwatchEye - direction * (kSwatchEye.dot(normal) / direction.dot(normal));
  const Eigen::Vector2f size(1.9F * std::min(1.0F, aspect), 1.9F * std::min(1.0F, 1 / aspect));
  const Eigen::Vector2f uv = Eigen::Vector2f(at.x(), at.dot(Vec::UnitX().cross(normal))).cwiseQuotient(size);
  if (uv.cwiseAbs().maxCoeff() > 0.5F) return std::nullopt;
  return SwatchPoint{uv.array() + 0.5F, normal, Vec::UnitX()};
}

}  // namespace

Image render_swatch(const Surface& surface, const Maps& images, SwatchShape shape, const Shot& shot) {
  const SurfaceMaterial material(surface, images);
  const auto aspect = static_cast<float>(surface.coverage[0] / surface.coverage[1]);
  const PictureSize size = shot.size;
  const int samples = size.samples > 0 ? size.samples : 6;
  const float pixel = 0.44F / static_cast<float>(std::min(size.width, size.height));
  const Eigen::Array2f middle = Eigen::Array2i(size.width, size.height).cast<float>() / 2;
  const auto seen = [&](const Eigen::Array2f& at) -> Rgb {
    const Vec direction = Vec(at.x() * pixel, -at.y() * pixel, -1).normalized();
    Rgb backdrop = Rgb(0.03F, 0.032F, 0.038F) * std::max(0.1F, 1 + 3 * direction.y());
    const auto point =
        shape == SwatchShape::Sphere ? on_ball(direction, aspect) : on_square(direction, aspect);
    if (!point) return backdrop;
    const MaterialSample sample = material.read(point->uv, shot.nearest);
    const Vec bump = material.normal(point->uv, shot.nearest).value_or(Vec::UnitZ());
    const Vec normal = (point->tangent * bump.x() + point->normal.cross(point->tangent) * bump.y() +
                        point->normal * bump.z())
                           .normalized();
    return shade_in_studio(sample, normal, -direction) * sample.alpha + backdrop * (1 - sample.alpha);
  };
  std::vector<Exposure> pixels(static_cast<std::size_t>(size.width) * size.height);
  parallel_for(size.height, 0.9, [&](std::size_t y) {
    for (int x = 0; x < size.width; ++x) {
      const std::size_t index = y * size.width + x;
      for (int sample = 0; sample < samples; ++sample) {
        const Eigen::Array2f at =
            Eigen::Array2i(x, static_cast<int>(y)).cast<float>() + PixelSampler(index, sample).next();
        pixels[index].light.direct += seen(at - middle).min(4) / static_cast<float>(samples);
      }
    }
  });
  return develop(pixels, size.width, size.height, 1.25F, shot.glare);
}

}  // namespace tilewright
