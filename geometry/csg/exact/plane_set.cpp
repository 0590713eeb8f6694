// Bits: a normal has 62 and an offset 90, so a point's weight has 189 and its coordinates 217. A side test
// could have 281, but it is only asked of a point within `kSlack` of the plane, where the answer has 245.
#include "geometry/csg/exact/plane_set.hpp"
#include <bit>
#include "runtime/large.hpp"

namespace tilewright::csg {
namespace {

constexpr std::array<std::int64_t, 3> kSweep{7919, 3571, 12979};

template <class Product, class T>
std::array<Product, 3> cross_product(const std::array<T, 3>& a, const std::array<T, 3>& b) {
  return {Product{a[1]} * b[2] - Product{a[2]} * b[1], Product{a[2]} * b[0] - Product{a[0]} * b[2],
          Product{a[0]} * b[1] - Product{a[1]} * b[0]};
}

template <class T>
Int256 wide_dot(const std::array<std::int64_t, 3>& a, const std::array<T, 3>& b) {
  return Int256(a[0]) * b[0] + Int256(a[1]) * b[1] + Int256(a[2]) * b[2];
}

}  // namespace

std::uint32_t& PlaneSet::slot_of(const Plane& plane) {
  auto hash = static_cast<std::uint64_t>(plane.offset);
  for (const std::int64_t part : plane.normal) {
    hash = (hash ^ (hash >> 29U)) * 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(part);
  }
  for (hash = hash * 0xbf58476d1ce4e5b9 >> 32U;; ++hash) {
    std::uint32_t& slot = slots_[hash & (slots_.size() - 1)];
    if (slot == 0 || exact_[slot - 1] == plane) return slot;
  }
}

void PlaneSet::reserve(std::size_t planes) {
  reserve_large(exact_, planes);
  reserve_large(rounded_, 2 * planes);
  slots_ = large_vector<std::uint32_t>(std::bit_ceil(2 * planes + 1));
}

HalfSpace PlaneSet::intern(const Plane& plane) {
  if (slots_.size() <= 2 * exact_.size()) {
    slots_.assign(std::max<std::size_t>(64, 4 * slots_.size()), 0);
    for (std::uint32_t i = 0; i < exact_.size(); ++i) slot_of(exact_[i]) = i + 1;
  }
  const bool is_flipped = plane.normal < std::array<std::int64_t, 3>{};
  const Plane kept = is_flipped ? plane.flipped() : plane;
  std::uint32_t& slot = slot_of(kept);
  if (slot == 0) {
    exact_.push_back(kept);
    slot = static_cast<std::uint32_t>(exact_.size());
    Double3 normal{};
    for (std::size_t i = 0; i < 3; ++i) normal[i] = static_cast<double>(kept.normal[i]);
    const double length = std::sqrt(dot(normal, normal));
    for (double& part : normal) part /= length;
    const double offset = static_cast<double>(kept.offset) / length;
    rounded_.push_back({normal, offset});
    rounded_.push_back({{0 - normal[0], 0 - normal[1], 0 - normal[2]}, -offset});
  }
  return 2 * (slot - 1) + (is_flipped ? 1 : 0);
}

Corner PlaneSet::corner(HalfSpace a, HalfSpace b, HalfSpace c) const {
  const Rounded& p = rounded_[a];
  const Rounded& q = rounded_[b];
  const Rounded& r = rounded_[c];
  const HalfSpace least = std::min({a, b, c});
  const HalfSpace most = std::max({a, b, c});
  Corner corner{{}, {plane_of(least), plane_of(a ^ b ^ c ^ least ^ most), plane_of(most)}};

  const Double3 qr = cross_product<double>(q.normal, r.normal);
  const double determinant = dot(p.normal, qr);
  // Planes that nearly share a line would magnify the rounding past the slack.
  constexpr double kWellPosed = 0x1p-9;
  if (std::abs(determinant) < kWellPosed) {
    const Homogeneous exact = homogeneous(corner);
    for (std::size_t i = 0; i < 3; ++i) corner.at[i] = exact.point[i].to_double() / exact.weight.to_double();
    return corner;
  }
  const Double3 rp = cross_product<double>(r.normal, p.normal);
  const Double3 pq = cross_product<double>(p.normal, q.normal);
  const double scale = -1 / determinant;
  for (std::size_t i = 0; i < 3; ++i)
    corner.at[i] = (qr[i] * p.offset + rp[i] * q.offset + pq[i] * r.offset) * scale;
  return corner;
}

PlaneSet::Homogeneous PlaneSet::homogeneous(const Corner& corner) const {
  const Plane& p = exact_[corner.planes[0]];
  const Plane& q = exact_[corner.planes[1]];
  const Plane& r = exact_[corner.planes[2]];
  const std::array qr = cross_product<Int128>(q.normal, r.normal);
  const std::array rp = cross_product<Int128>(r.normal, p.normal);
  const std::array pq = cross_product<Int128>(p.normal, q.normal);
  Homogeneous result{.weight = Int256() - wide_dot(p.normal, qr)};
  for (std::size_t i = 0; i < 3; ++i)
    result.point[i] = Int256(qr[i]) * p.offset + Int256(rp[i]) * q.offset + Int256(pq[i]) * r.offset;
  return result;
}

int PlaneSet::close_side(const Corner& corner, HalfSpace half) const {
  const std::uint32_t plane = plane_of(half);
  const bool is_own = plane == corner.planes[0] || plane == corner.planes[1] || plane == corner.planes[2];
  return is_own ? 0 : exact_side(corner, exact(half));
}

int PlaneSet::exact_side(const Corner& corner, const Plane& plane) const {
  const Homogeneous exact = homogeneous(corner);
  return (wide_dot(plane.normal, exact.point) + exact.weight * plane.offset).sign() * exact.weight.sign();
}

bool PlaneSet::same(const Corner& a, const Corner& b) const {
  return a.has_planes_of(b) ||
         std::ranges::all_of(b.planes, [&](std::uint32_t plane) { return side(a, 2 * plane) == 0; });
}

double PlaneSet::progress(const Corner& corner) {
  constexpr double kSum = kSweep[0] + kSweep[1] + kSweep[2];
  return dot(corner.at, {kSweep[0] / kSum, kSweep[1] / kSum, kSweep[2] / kSum});
}

bool PlaneSet::precedes(const Corner& a, const Corner& b) const {
  if (const double gap = progress(b) - progress(a); std::abs(gap) > kSlack) return gap > 0;
  const Homogeneous first = homogeneous(a);
  const Homogeneous second = homogeneous(b);
  for (const std::array<std::int64_t, 3>& direction : {kSweep, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
    const Int512 gap = Int512(wide_dot(direction, second.point)) * Int512(first.weight) -
                       Int512(wide_dot(direction, first.point)) * Int512(second.weight);
    if (gap.sign() != 0) return gap.sign() * first.weight.sign() * second.weight.sign() > 0;
  }
  return false;
}

Point PlaneSet::rounded(const Corner& corner, int steps_per_metre) const {
  const double scale = static_cast<double>(steps_per_metre) / kMetre;
  Point point{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double steps = corner.at[axis] * scale;
    const double below = std::floor(steps);
    point[axis] = static_cast<Coordinate>(below);
    bool goes_up = steps - below >= 0.5;
    if (std::abs(steps - below - 0.5) < kSlack / 2 * scale) {
      Plane halfway{.offset = -(2 * Int128{point[axis]} + 1) * kMetre};
      halfway.normal[axis] = 2 * std::int64_t{steps_per_metre};
      goes_up = exact_side(corner, halfway) >= 0;
    }
    if (goes_up) ++point[axis];
  }
  return point;
}

}  // namespace tilewright::csg
