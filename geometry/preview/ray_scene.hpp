#pragma once
#include <Eigen/Geometry>
#include <memory>

#include "geometry/level/model.hpp"
#include "runtime/bake.hpp"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace tilewright {

using Vec = Eigen::Vector3f;
using Rgb = Eigen::Array3f;

inline Vec vec_of(const Vector3& v) { return Eigen::Vector3d(v.data()).cast<float>(); }

/// A point that a ray met, with its textures read. Colours are linear.
struct Hit {
  float distance;
  Vec position;
  Vec flat_normal;
  Vec normal;
  Rgb albedo;
  Rgb emission;
  float alpha, occlusion, roughness, metallic;
};

/// A model in Embree. The model and the bakes must outlive it.
class RayScene {
 public:
  RayScene(const Model& model, std::span<const Bake> bakes, bool nearest);

  /// The first front face along a ray. Back faces are passed through, as a rasteriser culls them.
  [[nodiscard]] std::optional<Hit> trace(const Vec& from, const Vec& direction, float reach) const;
  [[nodiscard]] bool blocked(const Vec& from, const Vec& direction, float reach) const;

 private:
  struct Material {
    const Surface* surface;
    std::optional<Rect> frame;  // of a bake's sheets
    std::shared_ptr<const Image> colour, normal, orm, emissive;
  };

  [[nodiscard]] std::shared_ptr<RTCSceneTy> new_scene() const;
  void attach(RTCSceneTy* scene, const Primitive& primitive) const;
  [[nodiscard]] Eigen::Array4f sample(const Material& material, const Image& image, const Eigen::Vector2f& uv,
                                      bool srgb) const;
  void read_textures(const Material& material, const Eigen::Vector2f& uv, const Vec& tangent, float hand,
                     Hit& hit) const;

  const Model& model_;
  bool nearest_;
  std::vector<Material> materials_;
  std::vector<const Primitive*> primitives_;  // the scene's geometries; instances follow them
  std::vector<Eigen::Matrix3f> instance_bases_;
  std::shared_ptr<RTCDeviceTy> device_;
  std::shared_ptr<RTCSceneTy> scene_;
};

}  // namespace tilewright
