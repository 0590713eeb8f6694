#include "geometry/mesh/chart.hpp"

#include <Eigen/Geometry>

namespace tilewright {
namespace {

using Eigen::Vector3d;

template <class Vector>
Vector turned_by(const csg::Motion& motion, const Vector& v) {
  return Vector(motion.turned(std::array{v.x(), v.y(), v.z()}).data());
}

}  // namespace

Chart Chart::of_trapezoid(const std::array<Vector3d, 4>& corners) {
  const Vector3d near = corners[1] - corners[0];
  const Vector3d far = corners[3] - corners[2];
  const Vector3d sideways = (near + far).normalized();
  const Vector3d side = corners[2] - corners[0];
  const Vector3d height = side - sideways * sideways.dot(side);
  Chart chart;
  chart.along.gradient = height / height.squaredNorm();
  chart.along.constant = -chart.along.gradient.dot(corners[0]);
  chart.across.gradient = sideways - chart.along.gradient * sideways.dot(side);
  chart.across.constant = -chart.across.gradient.dot(corners[0]);
  if (const double growth = sideways.dot(far - near); std::abs(growth) > 1e-12)
    chart.width = {chart.along.gradient * growth, chart.along.constant * growth + sideways.dot(near)};
  else
    chart.width.constant = sideways.dot(near);
  return chart;
}

Chart Chart::placed(const csg::Motion& motion, csg::Coordinate floor, const csg::Double3& normal) const {
  Chart chart = *this;
  const Vector3d origin = Vector3d(motion.origin[0], motion.origin[1], motion.origin[2]) / csg::kMetre;
  for (Linear* function : {&chart.across, &chart.width, &chart.along}) {
    function->gradient = turned_by(motion, function->gradient);
    function->constant -= function->gradient.dot(origin);
  }
  const Vector3d outwards(normal.data());
  const float sign = is_flat || turned_by(motion, normals[0]).cast<double>().dot(outwards) > 0 ? 1 : -1;
  if (!is_flat) {
    for (Eigen::Vector3f& corner : chart.normals) corner = turned_by(motion, corner) * sign;
  }
  chart.axis = turned_by(motion, axis);
  chart.up = turned_by(motion, up);

  const auto reverse = [this](std::array<double, 2>& span) {
    for (double& end : span) end = (fits ? 1 : 0) - end;
  };
  std::array<double, 2>& t = across_is_s ? chart.along_span : chart.across_span;
  if (chart.up.y() < -1e-6F) reverse(t);
  if (is_endless) chart.along.constant = across_is_s ? -csg::metres(floor) * chart.along.gradient.y() : 0;
  if (!fits && !(is_endless && across_is_s)) {
    for (double& end : t) end += origin.y() - csg::metres(floor);
  }
  if (const auto [right, upwards] = chart.directions();
      !is_two_sided && right.cross(upwards).dot(outwards) < 0)
    reverse(across_is_s ? chart.across_span : chart.along_span);
  return chart;
}

std::uint64_t Chart::digest() const {
  std::uint64_t hash = (across_is_s ? 1 : 2) + (fits ? 4 : 0);
  const auto add = [&hash](double number) {
    // The odd offset keeps round numbers away from where the cast steps.
    hash =
        (hash ^ (hash >> 31U) ^ static_cast<std::uint64_t>(static_cast<std::int64_t>(number * 1e6 + 0.37))) *
        0x9e3779b97f4a7c15;
  };
  for (const Linear* function : {&across, &width, &along}) {
    for (const double part : function->gradient) add(part);
    add(function->constant);
  }
  for (const double end : {across_span[0], across_span[1], along_span[0], along_span[1]}) add(end);
  for (std::size_t i = 0; i < normals.size() && !is_flat; ++i)
    add(normals[i].cast<double>().dot(Vector3d(0.11, 0.05, 0.02)));
  return hash | 1U;
}

Eigen::Vector2d Chart::place_of(const Vector3d& point, double near) const {
  const auto settled = [](double fraction, double margin) {
    return std::abs(fraction) <= margin ? 0 : std::abs(fraction - 1) <= margin ? 1 : fraction;
  };
  if (is_flat) return {across(point) / width(point), along(point)};
  const double metres = width(point);
  // At an apex the facet has no width, and its middle stands for all of it.
  const double sideways =
      metres > 2 * near ? std::clamp(settled(across(point) / metres, near / metres), 0.0, 1.0) : 0.5;
  return {sideways, is_endless ? along(point) : settled(along(point), near * along.gradient.norm())};
}

std::array<double, 2> Chart::uv_of(const Eigen::Vector2d& place, const Mapping& mapping) const {
  double s = across_span[0] * (1 - place.x()) + across_span[1] * place.x();
  double t = along_span[0] * (1 - place.y()) + along_span[1] * place.y();
  if (!across_is_s) std::swap(s, t);
  return fits ? std::array{s, 1 - t} : std::array{s / mapping.coverage[0], 1 - t / mapping.coverage[1]};
}

std::array<Vector3d, 2> Chart::directions() const {
  const Vector3d sideways = across.gradient * (across_span[1] - across_span[0]);
  const Vector3d onwards = along.gradient * (along_span[1] - along_span[0]);
  return across_is_s ? std::array{sideways, onwards} : std::array{onwards, sideways};
}

Linear Chart::level_set(std::size_t coordinate, double value, const Mapping& mapping) const {
  const bool is_across = across_is_s == (coordinate == 0);
  const std::array<double, 2>& span = is_across ? across_span : along_span;
  const double metres = (coordinate == 0 ? value : 1 - value) * mapping.coverage[coordinate];
  const double fraction = (metres - span[0]) / (span[1] - span[0]);
  const double sign = (span[1] > span[0]) == (coordinate == 0) ? 1 : -1;
  const Linear& top = is_across ? across : along;
  const Linear bottom = is_across ? width : Linear{.constant = 1};
  return {sign * (top.gradient - fraction * bottom.gradient),
          sign * (top.constant - fraction * bottom.constant)};
}

}  // namespace tilewright
