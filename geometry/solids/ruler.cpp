#include "geometry/solids/ruler.hpp"

#include <numeric>

#include "geometry/solids/plane_welder.hpp"

namespace tilewright {

Ruler Ruler::of(const Eigen::Affine3d& frame, int axis, const Eigen::Vector3d& about, double extent) {
  const Eigen::Vector3d own = frame.linear().col(axis);
  Eigen::Vector3d direction =
      frame.linear().col((axis + 1) % 3).cross(frame.linear().col((axis + 2) % 3)).normalized();
  if (direction.dot(own) < 0) direction = -direction;
  Ruler ruler;
  Eigen::Vector3d rounded;
  for (int i = 0; i < 3; ++i) {
    const bool is_noise = std::abs(direction[i]) * std::max(1.0, extent) < PlaneWelder::kFlush / 2;
    ruler.normal.at(i) = is_noise ? 0 : std::llround(direction[i] * csg::kNormalLength);
    rounded[i] = static_cast<double>(ruler.normal.at(i)) * csg::kMetre / kUnit;
  }
  ruler.rate = rounded.dot(own);
  ruler.at_zero = rounded.dot(frame * about) - ruler.rate * about[axis];
  return ruler;
}

std::int64_t Ruler::reading(double value, bool is_face) const {
  constexpr std::int64_t kGridStep = csg::kNormalLength / kUnit;
  const double exact = at_zero + rate * value;
  return is_face && std::ranges::count(normal, 0) == 2 ? std::llround(exact / kGridStep) * kGridStep
                                                       : std::llround(exact);
}

csg::Plane Ruler::below(std::int64_t reading) const {
  return csg::Plane{normal, offset - csg::Int128{reading} * kUnit}.reduced();
}

csg::Plane left_of(const Ruler& first, const Ruler& second, const Reading& from, const Reading& to) {
  const std::int64_t factor = std::gcd(to[0] - from[0], to[1] - from[1]);
  const std::int64_t a = (to[1] - from[1]) / factor;
  const std::int64_t b = (from[0] - to[0]) / factor;
  csg::Plane plane{.offset = a * (first.offset - csg::Int128{from[0]} * Ruler::kUnit) +
                             b * (second.offset - csg::Int128{from[1]} * Ruler::kUnit)};
  for (std::size_t i = 0; i < 3; ++i) plane.normal[i] = a * first.normal[i] + b * second.normal[i];
  return plane.reduced();
}

}  // namespace tilewright
