#include "geometry/csg/exact/plane.hpp"

#include <numeric>

namespace tilewright::csg {

Plane Plane::of(const Box& box, Side side) {
  const std::size_t axis = axis_of(side);
  Plane plane{.offset = is_positive(side) ? -box.high[axis] : box.low[axis]};
  plane.normal[axis] = is_positive(side) ? 1 : -1;
  return plane;
}

Plane Plane::near(const Double3& normal, const Double3& point) {
  Plane plane;
  double along = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    plane.normal[axis] = std::llround(normal[axis] * kNormalLength);
    along += static_cast<double>(plane.normal[axis]) * point[axis];
  }
  if (std::ranges::count(plane.normal, 0) == 2) {
    const std::int64_t length = std::abs(plane.normal[0] + plane.normal[1] + plane.normal[2]);
    plane.offset = -Int128{snap(along / static_cast<double>(length))} * length;
  } else {
    plane.offset = -std::llround(along * kMetre);
  }
  return plane.reduced();
}

Plane Plane::reduced() const {
  std::int64_t factor = std::gcd(normal[0], normal[1]);
  if (factor != 1) factor = std::gcd(factor, normal[2]);
  if (factor > 1) factor = std::gcd(factor, static_cast<std::int64_t>(offset % factor));
  if (factor <= 1) return *this;
  return {{normal[0] / factor, normal[1] / factor, normal[2] / factor}, offset / factor};
}

Box Motion::moved(const Box& local) const {
  const Point first = turned(local.low);
  const Point second = turned(local.high);
  Box box;
  for (std::size_t i = 0; i < 3; ++i) {
    box.low[i] = std::min(first[i], second[i]) + origin[i];
    box.high[i] = std::max(first[i], second[i]) + origin[i];
  }
  return box;
}

Plane Motion::moved(const Plane& local) const {
  Plane plane{turned(local.normal), local.offset};
  for (std::size_t i = 0; i < 3; ++i) plane.offset -= Int128{plane.normal[i]} * origin[i];
  return plane;
}

}  // namespace tilewright::csg
