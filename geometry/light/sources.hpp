#pragma once
#include "geometry/csg/box_tree.hpp"
#include "geometry/rays/ray_scene.hpp"
#include "geometry/rays/sampling.hpp"

namespace tilewright {

/// What a source would give a point if nothing stood between.
struct Beam {
  Vec direction;   ///< Towards the source.
  Rgb irradiance;  ///< Of a face that looks that way.
};

/// A point light, a spot or the sun.
class LightSource {
 public:
  LightSource(const Light& light, const RayScene& scene);
  explicit LightSource(const Sun& sun);

  int flicker_group = -1;

  [[nodiscard]] Beam beam_at(const Vec& point) const;
  /// The share of the light from one random part of it that reaches a point.
  [[nodiscard]] Rgb visibility(const RayScene& scene, const Vec& point, const Random2& random) const;
  [[nodiscard]] bool reaches(const Eigen::AlignedBox3f& box) const;

 private:
  bool is_sun_ = false;
  Vec position_ = Vec::Zero();
  Vec direction_;  // that its light travels in
  Rgb intensity_;
  float range_ = 0;
  float radius_ = 0;      // of the sun, in radians
  float nearest_ = 0;     // metres, within which it grows no brighter
  float shadowless_ = 0;  // metres round it in which nothing casts a shadow
  float cone_scale_ = 0;  // a spot's fade is linear in the cosine
  float cone_offset_ = 1;
};

/// All that lights a model but its surfaces: the one lighting model of the baker and the preview.
class LightSources {
 public:
  LightSources(const Model& model, const RayScene& scene);

  /// Calls `visit` with each that may reach into a box, in an order that depends only on the model.
  template <class Visit>
  void for_each_reaching(const Eigen::AlignedBox3f& box, const Visit& visit) const {
    if (sun_) visit(*sun_);
    tree_.for_each_touching(snapped(box), [&](std::uint32_t i) {
      if (lamps_[i].reaches(box)) visit(lamps_[i]);
    });
  }

  [[nodiscard]] const Rgb& sky() const { return sky_; }          ///< A radiance.
  [[nodiscard]] const Rgb& ambient() const { return ambient_; }  ///< An irradiance.

  /// For a `csg::BoxTree`.
  static csg::Box snapped(const Eigen::AlignedBox3f& box);

 private:
  std::vector<LightSource> lamps_;
  csg::BoxTree tree_;
  std::optional<LightSource> sun_;
  Rgb sky_;
  Rgb ambient_;
};

}  // namespace tilewright
