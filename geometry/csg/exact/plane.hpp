#pragma once
#include "geometry/csg/box.hpp"
#include "geometry/csg/exact/wide.hpp"

namespace tilewright::csg {

using Double3 = std::array<double, 3>;

inline double dot(const Double3& a, const Double3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// The length of a normal that was rounded to integers. Its direction is then right to 8 µm in a kilometre.
inline constexpr std::int64_t kNormalLength = std::int64_t{1} << 26;

/// The points p of the grid's space where `normal` · p + `offset` is 0. The inside is where it is less.
/// Requires: no part of `normal` reaches 2^62.
struct Plane {
  std::array<std::int64_t, 3> normal{};
  Int128 offset = 0;

  /// The plane of one side of a box.
  static Plane of(const Box& box, Side side);
  /// The nearest to a unit normal and a point in metres. One that faces along an axis lies on the grid.
  static Plane near(const Double3& normal, const Double3& point);

  [[nodiscard]] Plane flipped() const { return {{-normal[0], -normal[1], -normal[2]}, -offset}; }
  /// With no common factor, so that equal planes have equal numbers.
  [[nodiscard]] Plane reduced() const;

  bool operator==(const Plane&) const = default;
};

/// Quarter turns and mirrorings, and then a move along the grid. It takes exact planes to exact planes.
struct Motion {
  std::array<std::uint8_t, 3> axis{0, 1, 2};  ///< The local axis that each of the world's comes from,
  std::array<std::int8_t, 3> sign{1, 1, 1};   ///< and whether it is reversed.
  Point origin{};

  template <class T>
  [[nodiscard]] std::array<T, 3> turned(const std::array<T, 3>& local) const {
    return {local[axis[0]] * sign[0], local[axis[1]] * sign[1], local[axis[2]] * sign[2]};
  }
  [[nodiscard]] Box moved(const Box& local) const;
  [[nodiscard]] Plane moved(const Plane& local) const;
};

}  // namespace tilewright::csg
