#pragma once
#include "geometry/rays/vectors.hpp"

namespace tilewright::baking {

/// The light that reaches a texel. All of it is sums, so two may be added or mixed.
class Irradiance {
 public:
  using Sums = Eigen::Array<float, 12, 1>;

  Sums sums = Sums::Zero();

  /// `flicker` is the luminance of `colour` that each group gave. `cosine` is that of `direction` to the
  /// normal.
  void add(const Rgb& colour, const Eigen::Array4f& flicker, const Vec& direction, float cosine) {
    // Grazing light gives the flat face little but its relief much, so directions count without their
    // cosines.
    const float weight = luminance(colour) / std::max(cosine, 0.2F);
    sums.head<4>() += Eigen::Array4f(colour[0], colour[1], colour[2], 0);
    sums.segment<4>(4) += flicker;
    sums.tail<4>() += Eigen::Array4f(direction.x(), direction.y(), direction.z(), 1) * weight;
  }

  [[nodiscard]] Rgb colour() const { return sums.head<3>(); }
  [[nodiscard]] Eigen::Array4f flicker() const { return sums.segment<4>(4); }

  /// As an `Incident` has it. Light from a whole hemisphere has a mean direction of length 1/2, so that is
  /// squared.
  [[nodiscard]] Vec direction() const {
    if (!(sums[11] > 0)) return Vec::Zero();
    const Vec mean = sums.segment<3>(8) / sums[11];
    return mean.norm() > 1 ? mean.normalized() : Vec(mean * mean.norm());
  }
};

/// A source's luminance, in the place of its flicker group if it has one.
inline Eigen::Array4f in_group(int group, const Rgb& colour) {
  Eigen::Array4f shares = Eigen::Array4f::Zero();
  if (group >= 0) shares[group] = luminance(colour);
  return shares;
}

/// The light that leaves a texel.
struct Radiance {
  static constexpr int kDim = -1;

  Eigen::Array4f flicker = Eigen::Array4f::Zero();
  Rgb colour = Rgb::Zero();
  int spot = kDim;  ///< The bright spot that it belongs to.
};

}  // namespace tilewright::baking
