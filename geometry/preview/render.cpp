
#include "geometry/preview/baked_shader.hpp"
#include "geometry/preview/film.hpp"
#include "geometry/preview/preview.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

/// An emitter with a `flame_base`, drawn as a glowing teardrop. Particles themselves are the game's.
struct Flame {
  Vec base;
  float radius;
  Rgb colour;

  [[nodiscard]] Rgb glow(const Vec& from, const Vec& direction, float reach) const {
    const Vec middle = base + Vec::UnitY() * radius;
    const float along = (middle - from).dot(direction);
    const Vec offset = (from + direction * along - middle) / radius;
    if (along < 0 || along > reach + radius || offset.squaredNorm() > 25) return Rgb::Zero();
    const float rise = offset.y() > 0 ? offset.y() / 3.2F : offset.y() / 1.2F;
    const float girth = 1 - 0.55F * std::clamp(rise, 0.0F, 1.0F);
    const float core =
        std::max(0.0F, 1 - rise * rise - (offset.squaredNorm() - offset.y() * offset.y()) / (girth * girth));
    return colour * (2.5F * core) + Rgb(1, 0.75F, 0.3F) * (4 * core * core * core);
  }
};

std::vector<Flame> flames_of(const Model& model, const Vec& eye) {
  constexpr std::size_t kMost = 64;
  std::vector<Flame> flames;
  for (const Emitter& emitter : model.effects.emitters) {
    if (!emitter.flame_base) continue;
    flames.push_back({vec_of(emitter.position), std::max(0.01F, static_cast<float>(emitter.radius[1])),
                      rgb_of(emitter.colour)});
  }
  std::ranges::stable_sort(flames, {}, [&](const Flame& flame) { return (flame.base - eye).squaredNorm(); });
  if (flames.size() > kMost) flames.erase(flames.begin() + kMost, flames.end());
  return flames;
}

class Camera {
 public:
  Camera(const Model& model, std::span<const Maps> images, const BakedLight* baked, const Shot& shot)
      : materials_(materials_of(model, images)),
        scene_(model, materials_, RayScene::Moving::Shown),
        size_(shot.size),
        nearest_(shot.nearest),
        eye_(vec_of(shot.view.eye)),
        forward_((vec_of(shot.view.target) - eye_).normalized()),
        flames_(shot.glare ? flames_of(model, eye_) : std::vector<Flame>()) {
    if (baked != nullptr) {
      baked_.emplace(model, scene_, *baked);
    } else {
      traced_.emplace(model, scene_);
    }
    if (size_.samples == 0) size_.samples = baked != nullptr ? 6 : 16;
    const auto pixel = static_cast<float>(2 * std::tan(shot.view.field_of_view * kPi / 360) / size_.height);
    right_ = forward_.cross(Vec::UnitY()).normalized() * pixel;
    down_ = forward_.cross(right_);
    const std::optional<Sky>& sky = model.lighting.sky;
    backdrop_ = shot.shows_sky
                    ? (sky ? rgb_of(sky->colour, sky->intensity) : Rgb::Zero())
                    : Rgb(Rgb(0.011F, 0.012F, 0.016F) / static_cast<float>(model.lighting.exposure));
  }

  [[nodiscard]] Exposure expose(int x, int y) const {
    const Eigen::Array2f corner =
        Eigen::Array2i(x, y).cast<float>() - Eigen::Array2i(size_.width, size_.height).cast<float>() / 2;
    Sums sums;
    for (int sample = 0; sample < size_.samples; ++sample) {
      PixelSampler sampler(y * size_.width + x, sample);
      add_sample(towards(corner + sampler.next()), sampler, sums);
    }
    Shaded& light = sums.pixel.light;
    light.direct /= static_cast<float>(size_.samples);
    light.diffuse /= static_cast<float>(size_.samples);
    light.ambient /= std::max(sums.cover, 1e-6F);
    const Vec middle = towards(corner + 0.5F);
    for (const Flame& flame : flames_) light.direct += flame.glow(eye_, middle, sums.depth);
    return sums.pixel;
  }

 private:
  struct Sums {
    Exposure pixel;
    float cover = 0;
    float depth = RayScene::kFar;
  };

  [[nodiscard]] Vec towards(const Eigen::Array2f& at) const {
    return (forward_ + right_ * at.x() + down_ * at.y()).normalized();
  }

  /// Blends the faces along a ray by their alphas, from the front.
  void add_sample(const Vec& direction, PixelSampler& sampler, Sums& sums) const {
    Shaded& sum = sums.pixel.light;
    float left = 1;
    float start = 0;
    for (int layer = 0; layer < RayScene::kMostLayers && left > 1e-3F; ++layer) {
      const std::optional<RayHit> hit = scene_.first_front(eye_, direction, start, RayScene::kFar);
      if (!hit) {
        sum.direct += backdrop_ * left;
        return;
      }
      start = RayScene::past(*hit);
      const SurfacePoint point = surface_at(scene_, *hit, eye_, direction, nearest_);
      if (point.alpha <= 0) continue;
      const Shaded light = baked_ ? Shaded{baked_->shade(*hit, point, -direction)}
                                  : traced_->shade(point, -direction, sampler);
      const float share = left * point.alpha;
      left -= share;
      sum.direct += light.direct.min(16) * share;
      sum.diffuse += light.diffuse * share;
      sum.ambient += light.ambient * share;
      sums.cover += share;
      sums.pixel.normal = point.flat_normal;
      sums.pixel.offset = point.flat_normal.dot(point.position);
      sums.depth = hit->distance;
    }
  }

  std::vector<SurfaceMaterial> materials_;
  RayScene scene_;
  std::optional<BakedShader> baked_;
  std::optional<TracedShader> traced_;
  PictureSize size_;
  bool nearest_;
  Vec eye_, forward_, right_, down_;
  Rgb backdrop_;
  std::vector<Flame> flames_;
};

}  // namespace

Image render_preview(const Model& model, std::span<const Maps> images, const BakedLight* baked,
                     const Shot& shot) {
  const Camera camera(model, images, baked, shot);
  const auto [width, height, samples] = shot.size;
  std::vector<Exposure> pixels(static_cast<std::size_t>(width) * height);
  parallel_for(height, 0.9, [&](std::size_t y) {
    for (int x = 0; x < shot.size.width; ++x)
      pixels[y * shot.size.width + x] = camera.expose(x, static_cast<int>(y));
  });
  return develop(pixels, width, height, static_cast<float>(model.lighting.exposure), shot.glare);
}

}  // namespace tilewright
