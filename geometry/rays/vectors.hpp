#pragma once
#include <Eigen/Geometry>
#include <numbers>

#include "compiler/effects.hpp"

namespace tilewright {

using Vec = Eigen::Vector3f;
using Rgb = Eigen::Array3f;  ///< Linear.

inline constexpr float kPi = std::numbers::pi_v<float>;

inline Vec vec_of(const Vector3& v) { return Eigen::Vector3d(v.data()).cast<float>(); }

inline Rgb rgb_of(const Rgba8& srgb, double scale = 1) {
  const auto channel = [&](std::size_t c) {
    return static_cast<float>(srgb_to_linear(srgb[c] / 255.0) * scale);
  };
  return {channel(0), channel(1), channel(2)};
}

inline float luminance(const Rgb& colour) {
  return 0.2126F * colour[0] + 0.7152F * colour[1] + 0.0722F * colour[2];
}

/// Two directions at right angles to a unit vector and to each other (Duff et al., 2017).
inline std::array<Vec, 2> tangents_of(const Vec& n) {
  const float sign = std::copysign(1.0F, n.z());
  const float a = -1 / (sign + n.z());
  const float b = n.x() * n.y() * a;
  return {Vec(1 + sign * n.x() * n.x() * a, sign * b, -sign * n.x()),
          Vec(b, sign + n.y() * n.y() * a, -n.y())};
}

}  // namespace tilewright
