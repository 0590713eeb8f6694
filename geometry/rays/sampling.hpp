#pragma once
#include "geometry/rays/vectors.hpp"

/// Well-spread random numbers that depend only on what they are for, and so not on the order of the work.
namespace tilewright {

using Random2 = Eigen::Array2f;  ///< Each from 0 and below 1.

inline std::uint32_t mix_bits(std::uint32_t x) {
  x = (x ^ (x >> 16U)) * 0x7feb352d;
  x = (x ^ (x >> 15U)) * 0x846ca68b;
  return x ^ (x >> 16U);
}

inline std::uint32_t reverse_bits(std::uint32_t x) {
  x = __builtin_bswap32(x);
  x = (x & 0xf0f0f0f0) >> 4U | (x & 0x0f0f0f0f) << 4U;
  x = (x & 0xcccccccc) >> 2U | (x & 0x33333333) << 2U;
  return (x & 0xaaaaaaaa) >> 1U | (x & 0x55555555) << 1U;
}

/// The first two dimensions of Sobol's sequence, with Owen's scrambling done by hashes (Burley, 2020). Any
/// aligned run of 2^n points has one in each of 2^n equal boxes.
class Sobol {
 public:
  explicit Sobol(std::uint32_t seed) : seeds_{mix_bits(seed), mix_bits(seed + 0x9e3779b9), mix_bits(~seed)} {}

  [[nodiscard]] Random2 operator[](std::uint32_t index) const {
    const std::uint32_t x = reverse_bits(scramble(reverse_bits(index), seeds_[2]));
    std::uint32_t y = x;  // times Pascal's triangle, modulo 2
    y ^= (y & 0xaaaaaaaa) >> 1U;
    y ^= (y & 0xcccccccc) >> 2U;
    y ^= (y & 0xf0f0f0f0) >> 4U;
    y ^= (y & 0xff00ff00) >> 8U;
    y ^= y >> 16U;
    return {fraction(scramble(x, seeds_[0])), fraction(scramble(y, seeds_[1]))};
  }

 private:
  /// Each bit is flipped by a hash of those below it.
  static std::uint32_t scramble(std::uint32_t x, std::uint32_t seed) {
    x += seed;
    x ^= x * 0x6c50b47c;
    x ^= x * 0xb82f1e52;
    x ^= x * 0xc7afe638;
    return x ^ (x * 0x8d22f6e6);
  }

  static float fraction(std::uint32_t reversed) {
    return static_cast<float>(reverse_bits(reversed) >> 8U) * 0x1p-24F;
  }

  std::array<std::uint32_t, 3> seeds_;
};

/// A texel's place along a Z curve. If texels take their runs of a `Sobol` sequence in this order, each
/// square of them is well spread together, so that their noise filters away (Ahmed and Wonka, 2020).
inline std::uint32_t z_order(int x, int y) {
  const auto spread = [](std::uint32_t v) {
    v = (v | v << 8U) & 0x00ff00ff;
    v = (v | v << 4U) & 0x0f0f0f0f;
    v = (v | v << 2U) & 0x33333333;
    return (v | v << 1U) & 0x55555555;
  };
  return spread(x) | spread(y) << 1U;
}

inline Eigen::Vector2f in_disc(const Random2& random) {
  const float angle = 2 * kPi * random[1];
  return Eigen::Vector2f(std::cos(angle), std::sin(angle)) * std::sqrt(random[0]);
}

inline Vec on_sphere(const Random2& random) {
  const float y = 2 * random[0] - 1;
  const Eigen::Vector2f ring = in_disc({1 - y * y, random[1]});
  return {ring.x(), y, ring.y()};
}

/// Directions above a surface, as dense as their cosine.
class Hemisphere {
 public:
  explicit Hemisphere(const Vec& normal) : normal_(normal), tangents_(tangents_of(normal)) {}

  [[nodiscard]] Vec direction(const Random2& random) const {
    const Eigen::Vector2f flat = in_disc(random);
    return tangents_[0] * flat.x() + tangents_[1] * flat.y() + normal_ * std::sqrt(1 - random[0]);
  }

 private:
  Vec normal_;
  std::array<Vec, 2> tangents_;
};

}  // namespace tilewright
