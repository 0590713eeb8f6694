#pragma once
#include <vector>

#include "geometry/csg/exact/plane.hpp"

namespace tilewright::csg {

/// One side of a plane of a `PlaneSet`: twice the plane's number, and 1 more for its outside.
using HalfSpace = std::uint32_t;

constexpr HalfSpace opposite(HalfSpace half) { return half ^ 1U; }
constexpr std::uint32_t plane_of(HalfSpace half) { return half >> 1U; }

/// The point where three planes meet. The planes are the point; `at` only saves asking them.
struct Corner {
  Double3 at;                           ///< In units of the grid, and within `kSlack` / 2 of the truth.
  std::array<std::uint32_t, 3> planes;  ///< In rising order.

  [[nodiscard]] bool has_planes_of(const Corner& other) const {
    return ((planes[0] ^ other.planes[0]) | (planes[1] ^ other.planes[1]) | (planes[2] ^ other.planes[2])) ==
           0;
  }
};

/// Doubles decide a test only by a margin wider than this, which their rounding cannot reach within 6 km of
/// the origin. Any closer test is made in integers, so the margin changes the time and never the answer.
inline constexpr double kSlack = 0x1p-9;

/// Planes, and exact predicates on the points where they meet (Bernstein and Fussell 2009). No point is ever
/// built from other points, so the numbers do not grow however often a polygon is cut.
class PlaneSet {
 public:
  /// The same for equal planes, and the opposite for a flipped one. Requires: `plane` is reduced.
  HalfSpace intern(const Plane& plane);
  /// The side of a box.
  HalfSpace intern(const Box& box, Side side) { return intern(Plane::of(box, side)); }

  /// Requires: it is still empty.
  void reserve(std::size_t planes);
  [[nodiscard]] std::size_t size() const { return exact_.size(); }
  [[nodiscard]] Plane exact(HalfSpace half) const {
    return (half & 1U) != 0 ? exact_[plane_of(half)].flipped() : exact_[plane_of(half)];
  }
  /// Of length 1, pointing out of the half-space.
  [[nodiscard]] const Double3& normal(HalfSpace half) const { return rounded_[half].normal; }

  /// Requires: the planes meet in one point, within 6 km of the origin.
  [[nodiscard]] Corner corner(HalfSpace a, HalfSpace b, HalfSpace c) const;

  /// -1 inside the half-space, 0 on its plane and 1 outside.
  [[nodiscard]] int side(const Corner& corner, HalfSpace half) const {
    const double away = distance(corner, half);
    if (std::abs(away) <= kSlack) [[unlikely]]
      return close_side(corner, half);
    return 1 - 2 * static_cast<int>(away < 0);
  }

  /// The signed distance from a half-space's plane, within `kSlack`.
  [[nodiscard]] double distance(const Corner& corner, HalfSpace half) const {
    return dot(rounded_[half].normal, corner.at) + rounded_[half].offset;
  }

  [[nodiscard]] bool same(const Corner& a, const Corner& b) const;

  /// How far a point lies along the sweep: a direction that hardly any edge is square to. Within `kSlack`.
  [[nodiscard]] static double progress(const Corner& corner);
  /// The order of the sweep, with ties broken by X, Y and Z. Along any line it rises or falls throughout.
  [[nodiscard]] bool precedes(const Corner& a, const Corner& b) const;

  /// The nearest point of a lattice of so many steps to the metre, with halves going up.
  [[nodiscard]] Point rounded(const Corner& corner, int steps_per_metre) const;

 private:
  struct Rounded {
    Double3 normal;
    double offset;
  };
  struct Homogeneous {
    std::array<Int256, 3> point;
    Int256 weight;
  };

  [[nodiscard]] Homogeneous homogeneous(const Corner& corner) const;
  [[nodiscard]] int close_side(const Corner& corner, HalfSpace half) const;
  [[nodiscard]] int exact_side(const Corner& corner, const Plane& plane) const;
  std::uint32_t& slot_of(const Plane& plane);

  std::vector<Plane> exact_;
  std::vector<Rounded> rounded_;      // for each half-space
  std::vector<std::uint32_t> slots_;  // a hash table of planes' numbers, from 1; at most half full
};

}  // namespace tilewright::csg
