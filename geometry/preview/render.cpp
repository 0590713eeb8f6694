#include <numbers>

#include "geometry/preview/film.hpp"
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
    const auto channel = [&](int c) {
      return static_cast<float>(srgb_to_linear(emitter.colour.at(c) / 255.0));
    };
    flames.push_back({vec_of(emitter.position),
                      std::max(0.01F, static_cast<float>(emitter.radius[1])),
                      {channel(0), channel(1), channel(2)}});
  }
  std::ranges::stable_sort(flames, {}, [&](const Flame& flame) { return (flame.base - eye).squaredNorm(); });
  if (flames.size() > kMost) flames.erase(flames.begin() + kMost, flames.end());
  return flames;
}

class Camera {
 public:
  Camera(const Model& model, std::span<const Bake> bakes, const View& view, PictureSize size, bool nearest)
      : scene_(model, bakes, nearest),
        lighting_(scene_, model, view),
        size_(size),
        eye_(vec_of(view.eye)),
        forward_((vec_of(view.target) - eye_).normalized()),
        flames_(flames_of(model, eye_)) {
    const auto pixel =
        static_cast<float>(2 * std::tan(view.field_of_view * std::numbers::pi / 360) / size.height);
    right_ = forward_.cross(Vec::UnitY()).normalized() * pixel;
    down_ = forward_.cross(right_);
    backdrop_ = Rgb(0.011F, 0.012F, 0.016F) / static_cast<float>(view.exposure);
  }

  [[nodiscard]] Exposure expose(int x, int y) const {
    const Eigen::Array2f corner =
        Eigen::Array2i(x, y).cast<float>() - Eigen::Array2i(size_.width, size_.height).cast<float>() / 2;
    const auto share = 1 / static_cast<float>(size_.samples);
    Exposure pixel;
    float hits = 0;
    float reach = 1e9F;
    for (int sample = 0; sample < size_.samples; ++sample) {
      Sampler sampler(y * size_.width + x, sample);
      const Vec direction = towards(corner + sampler.next());
      const std::optional<Hit> hit = first_opaque(direction, sampler);
      if (!hit) {
        pixel.light.direct += backdrop_ * share;
        continue;
      }
      const Radiance light = lighting_.shade(*hit, -direction, sampler);
      pixel.light.direct += light.direct.min(16) * share;
      pixel.light.diffuse += light.diffuse * share;
      pixel.light.ambient += light.ambient;
      ++hits;
      pixel.normal = hit->flat_normal;
      pixel.offset = hit->flat_normal.dot(hit->position);
      reach = (hit->position - eye_).norm();
    }
    pixel.light.ambient /= std::max(hits, 1.0F);
    const Vec middle = towards(corner + 0.5F);
    for (const Flame& flame : flames_) pixel.light.direct += flame.glow(eye_, middle, reach);
    return pixel;
  }

 private:
  [[nodiscard]] Vec towards(const Eigen::Array2f& at) const {
    return (forward_ + right_ * at.x() + down_ * at.y()).normalized();
  }

  [[nodiscard]] std::optional<Hit> first_opaque(const Vec& direction, Sampler& sampler) const {
    constexpr int kMostLayers = 32;
    std::optional<Hit> hit = scene_.trace(eye_, direction, 1e9F);
    for (int layer = 0; hit && hit->alpha < 0.999F && layer < kMostLayers && hit->alpha <= sampler.next()[0];
         ++layer) {
      hit = scene_.trace(hit->position + direction * 1e-3F, direction, 1e9F);
    }
    return hit;
  }

  RayScene scene_;
  Lighting lighting_;
  PictureSize size_;
  Vec eye_, forward_, right_, down_;
  Rgb backdrop_;
  std::vector<Flame> flames_;
};

}  // namespace

Image render_preview(const Model& model, std::span<const Bake> bakes, const View& view, PictureSize size,
                     bool nearest) {
  const Camera camera(model, bakes, view, size, nearest);
  std::vector<Exposure> pixels(static_cast<std::size_t>(size.width) * size.height);
  parallel_for(size.height, 0.9, [&](std::size_t y) {
    for (int x = 0; x < size.width; ++x) pixels[y * size.width + x] = camera.expose(x, static_cast<int>(y));
  });
  return develop(pixels, size.width, size.height, static_cast<float>(view.exposure));
}

}  // namespace tilewright
