#pragma once
#include "geometry/csg/box_tree.hpp"
#include "geometry/light/irradiance.hpp"
#include "geometry/light/texels.hpp"
#include "geometry/rays/sampling.hpp"

namespace tilewright::baking {

/// The texels that are far brighter than their surroundings: the wall behind a torch, a patch of sun, a
/// glowing rune. Rays cast at random seldom find them, and each one that does would leave a blot. So rays are
/// aimed at them too.
class BrightSpots {
 public:
  /// Sets the `spot` of each.
  BrightSpots(const Texels& texels, std::span<Radiance> radiance);

  /// The spots near one tile, each as likely to be picked as it is bright from there.
  class Choice {
   public:
    Choice(const BrightSpots& spots, const Eigen::AlignedBox3f& bounds, const Vec& normal);

    [[nodiscard]] bool empty() const { return near_.empty(); }
    /// A texel. Requires: it is not empty.
    [[nodiscard]] std::uint32_t pick(const Random2& random) const;
    /// The chance of picking a texel that has this radiance, for each square metre of it.
    [[nodiscard]] float density(const Radiance& radiance) const;

   private:
    [[nodiscard]] float weight_of(std::size_t spot) const;

    const BrightSpots& spots_;
    Vec centre_;
    Vec normal_;
    float radius_;
    std::vector<std::uint32_t> near_;
    std::vector<float> sums_;  // of their weights
  };

 private:
  /// The bright texels of one small cube that look much the same way.
  struct Spot {
    Vec centre = Vec::Zero();
    Vec normal = Vec::Zero();
    float power = 0;
    std::vector<std::uint32_t> texels;
    std::vector<float> sums;  // of their powers
  };

  std::vector<Spot> spots_;
  csg::BoxTree tree_;
};

}  // namespace tilewright::baking
