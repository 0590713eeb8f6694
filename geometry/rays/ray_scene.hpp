#pragma once
#include <memory>

#include "geometry/rays/material.hpp"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace tilewright {

/// A chunk, or one copy of a prop or a Part.
struct SceneBody {
  const Mesh* mesh;
  Eigen::Affine3f transform;
  Eigen::Matrix3f for_normals;
  bool is_copy;
};

/// The model's chunks, and then its instances.
std::vector<SceneBody> bodies_of(const Model& model);

/// Where a ray met a triangle.
struct RayHit {
  float distance;
  Vec normal;  ///< Of the flat face's front, and of any length.
  std::uint32_t body;
  std::uint32_t primitive;  ///< Of the body's mesh.
  std::uint32_t triangle;
  Vec weights;  ///< Of its corners.
  bool is_back;
};

/// A model in Embree. The model and the materials must outlive it. Directions have length 1.
class RayScene {
 public:
  static constexpr float kFar = 1e9F;
  enum class Moving : std::uint8_t { Shown, LeftOut };

  RayScene(const Model& model, std::span<const SurfaceMaterial> materials, Moving moving);

  /// The first face along a ray, from `start` to `end` metres, of those that a rasteriser would not cull.
  [[nodiscard]] std::optional<RayHit> first_front(const Vec& from, const Vec& direction, float start,
                                                  float end) const;
  /// The same, but it stops at the back of an opaque face too, as it does inside a solid.
  [[nodiscard]] std::optional<RayHit> first_face(const Vec& from, const Vec& direction, float start,
                                                 float end) const;
  /// The share of the light that comes back along a ray from its end.
  [[nodiscard]] Rgb transmittance(const Vec& from, const Vec& direction, float end) const;

  /// Where to start again beyond a hit.
  static float past(const RayHit& hit) { return hit.distance * (1 + 1e-5F) + 1e-4F; }
  /// How many cut-out or translucent faces a ray is followed through.
  static constexpr int kMostLayers = 32;

  [[nodiscard]] std::span<const SceneBody> bodies() const { return bodies_; }
  [[nodiscard]] const Primitive& primitive_of(const RayHit& hit) const {
    return bodies_[hit.body].mesh->primitives[hit.primitive];
  }
  [[nodiscard]] const SurfaceMaterial& material_of(const Primitive& primitive) const {
    return materials_[primitive.surface];
  }
  [[nodiscard]] Eigen::Vector2f uv_of(const RayHit& hit) const;

 private:
  struct Owner {
    std::uint32_t body;
    std::uint32_t primitive;
  };

  [[nodiscard]] std::shared_ptr<RTCSceneTy> new_scene() const;
  void attach(RTCSceneTy* scene, const Primitive& primitive) const;
  [[nodiscard]] std::optional<RayHit> trace(const Vec& from, const Vec& direction, float start, float end,
                                            bool culls) const;

  std::span<const SurfaceMaterial> materials_;
  std::vector<SceneBody> bodies_;
  std::vector<Owner> owners_;  // of the scene's geometries
  std::shared_ptr<RTCDeviceTy> device_;
  std::shared_ptr<RTCSceneTy> scene_;
};

/// What a triangle's corners have, mixed by `weights`. `of` gives an Eigen vector for a vertex's index.
template <class Of>
auto blend_corners(const Primitive& primitive, std::size_t triangle, const Vec& weights, const Of& of) {
  const std::uint32_t* corners = &primitive.indices[3 * triangle];
  return (of(corners[0]) * weights[0] + of(corners[1]) * weights[1] + of(corners[2]) * weights[2]).eval();
}

}  // namespace tilewright
