#pragma once
#include "geometry/level/model.hpp"
#include "geometry/rays/vectors.hpp"

namespace tilewright {

/// A surface's values at one point.
struct MaterialSample {
  Rgb albedo;
  Rgb emission;
  float alpha, occlusion, roughness, metallic;
};

/// Reads a surface's images as a glTF viewer does.
class SurfaceMaterial {
 public:
  /// `images` are one frame of the surface's asset. A prop's material has its own. The surface must outlive
  /// this.
  SurfaceMaterial(const Surface& surface, const Maps& images);

  [[nodiscard]] MaterialSample read(const Eigen::Vector2f& uv, bool nearest) const;
  /// In tangent space. Nothing without a normal map.
  [[nodiscard]] std::optional<Vec> normal(const Eigen::Vector2f& uv, bool nearest) const;
  /// The share of the light that passes through.
  [[nodiscard]] Rgb transmittance(const Eigen::Vector2f& uv) const;

  [[nodiscard]] bool is_opaque() const { return is_opaque_; }
  [[nodiscard]] bool glows() const { return !emission_.isZero(0); }
  [[nodiscard]] bool is_double_sided() const { return surface_->is_double_sided; }

 private:
  const Surface* surface_;
  std::shared_ptr<const Image> colour_, normal_, orm_, emissive_;
  Eigen::Array4f tint_;
  Rgb emission_;
  bool is_opaque_;
};

/// `images` has an entry for each of the model's surfaces.
std::vector<SurfaceMaterial> materials_of(const Model& model, std::span<const Maps> images);

}  // namespace tilewright
