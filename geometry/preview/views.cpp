#include <Eigen/Geometry>
#include <numbers>

#include "geometry/level/instances.hpp"
#include "geometry/preview/preview.hpp"

namespace tilewright {
namespace {

using Eigen::Vector3d;

constexpr double kDegree = std::numbers::pi / 180;

Vector3 plain(const Vector3d& v) { return {v.x(), v.y(), v.z()}; }

Eigen::AlignedBox3d bounds_of(const Model& model) {
  Eigen::AlignedBox3f box;
  for (const Mesh& chunk : model.chunks) box.extend(bounds_of(chunk));
  std::vector<Eigen::AlignedBox3f> props;
  props.reserve(model.props.size());
  for (const Mesh& prop : model.props) props.push_back(bounds_of(prop));
  for (const PropInstance& instance : model.instances)
    box.extend(props[instance.prop].transformed(transform_of(instance)));
  for (const Emitter& emitter : model.effects.emitters) {
    // A flame's tip is about four radii above its base.
    if (emitter.flame_base)
      box.extend((Vector3d(emitter.position.data()) + Vector3d::UnitY() * 4.2 * emitter.radius[1])
                     .cast<float>()
                     .eval());
  }
  if (box.isEmpty()) box.extend(Eigen::Vector3f::Zero()).extend(Eigen::Vector3f::Ones());
  return box.cast<double>();
}

bool is_tall(const Eigen::AlignedBox3d& box) { return box.sizes().y() > box.sizes().x(); }

/// Places the camera on the side `from` of a box, as close as keeps all of it in view, and centres it.
void frame(View& view, const Eigen::AlignedBox3d& box, const Vector3d& from, double aspect) {
  const Vector3d back = from.normalized();
  const Vector3d right = Vector3d::UnitY().cross(back).normalized();
  const std::array axes{right, back.cross(right).eval()};
  const double up_slope = std::tan(view.field_of_view * kDegree / 2) * 0.94;
  const std::array slopes{up_slope * aspect, up_slope};
  double distance = -1e9;
  Vector3d eye = Vector3d::Zero();
  for (std::size_t axis = 0; axis < 2; ++axis) {
    // The two sides of the frustum each touch the box, and meet at the eye.
    std::array reach{-1e9, -1e9};
    for (int i = 0; i < 8; ++i) {
      const Vector3d corner = box.corner(static_cast<Eigen::AlignedBox3d::CornerType>(i));
      const double depth = corner.dot(back) * slopes.at(axis);
      reach = {std::max(reach[0], depth + corner.dot(axes.at(axis))),
               std::max(reach[1], depth - corner.dot(axes.at(axis)))};
    }
    eye += axes.at(axis) * (reach[0] - reach[1]) / 2;
    distance = std::max(distance, (reach[0] + reach[1]) / 2 / slopes.at(axis));
  }
  eye += back * distance;
  view.eye = plain(eye);
  view.target = plain(eye - back);
}

/// Metres of open cells straight ahead.
double clearance(const Model& model, const Vector3& from, double heading) {
  const std::vector<std::string>* rows = &model.blocking;
  for (const Storey& storey : model.storeys) {
    if (storey.elevation <= from[1]) rows = &storey.blocking;
  }
  for (int step = 0;; ++step) {
    const double distance = step * 0.1;
    const auto column =
        static_cast<std::size_t>(std::lround(from[0] + distance * std::sin(heading * kDegree) - 0.5));
    const auto row =
        static_cast<std::size_t>(std::lround(from[2] - distance * std::cos(heading * kDegree) - 0.5));
    if (row >= rows->size() || column >= (*rows)[row].size() || (*rows)[row][column] == '#') return distance;
  }
}

/// Prefers a deep view with lights in it.
double best_heading(const Model& model, const Vector3& from) {
  double best = 0;
  double best_score = -1;
  for (int heading = 0; heading < 360; heading += 15) {
    double score = 0;
    for (int offset = -30; offset <= 30; offset += 10)
      score += std::min(clearance(model, from, heading + offset), 12.0);
    for (const Light& light : model.effects.lights) {
      const double bearing = std::atan2(light.position[0] - from[0], from[2] - light.position[2]) / kDegree;
      const double distance = std::hypot(light.position[0] - from[0], light.position[2] - from[2]);
      if (std::abs(std::remainder(bearing - heading, 360)) < 35 &&
          distance < clearance(model, from, bearing) + 0.2)
        score += 25;
    }
    if (score > best_score) {
      best = heading;
      best_score = score;
    }
  }
  return best;
}

}  // namespace

Lighting light_for_piece(const Model& model, Host host) {
  // The sun grazes the placed face from the upper left, which is what shows relief best.
  const bool is_self_lit = !model.effects.lights.empty();
  const Vector3d travels = host == Host::Wall || is_tall(bounds_of(model)) ? Vector3d(0.55, -0.62, -0.56)
                           : host == Host::Floor                           ? Vector3d(0.72, -0.6, 0.34)
                                                                           : Vector3d(0.7, 0.55, -0.45);
  return {.exposure = 1,
          .sun = Sun{plain(travels.normalized()), {255, 248, 236, 255}, is_self_lit ? 1.1 : 4.2, 4},
          .sky = Sky{{224, 236, 255, 255}, is_self_lit ? 0.24 : 0.5}};
}

Lighting light_for_cutaway(const Model& level) {
  return {.exposure = 1.9,
          .sun = Sun{plain(Vector3d(0.3, -0.85, -0.42).normalized()),
                     {231, 241, 255, 255},
                     level.effects.lights.size() > 1 ? 0.55 : 2.2,
                     4},
          .sky = Sky{{204, 222, 255, 255}, 0.4}};
}

Light lantern_for(const View& view) {
  return {.position = view.eye, .colour = {255, 237, 215, 255}, .intensity = 4, .range = 16};
}

View view_of_piece(const Model& model, Host host, double aspect) {
  View view{.field_of_view = 22};
  const Eigen::AlignedBox3d bounds = bounds_of(model);
  const bool tall = is_tall(bounds);
  frame(view, bounds,
        host == Host::Wall ? Vector3d(0.36, 0.16, 1)
        : tall             ? Vector3d(0.5, host == Host::Floor ? 0.3 : -0.3, 1)
                           : Vector3d(0.16, host == Host::Floor ? 1.35 : -1.1, 1),
        aspect);
  return view;
}

View view_from_above(const Model& model, double aspect) {
  View view{.field_of_view = 24};
  frame(view, bounds_of(model), {0.1, 1.6, 1}, aspect);
  return view;
}

View view_from_marker(const Model& model, const Marker& marker, std::optional<double> heading) {
  if (!heading && marker.facing) heading = 180 - *marker.facing;
  return view_from(model, {marker.position[0], marker.position[1] + kEyeHeight, marker.position[2]}, heading,
                   std::nullopt);
}

View view_from(const Model& model, const Vector3& eye, std::optional<double> heading,
               std::optional<double> pitch) {
  const double angle = (heading ? *heading : best_heading(model, eye)) * kDegree;
  const Vector3d ahead(std::sin(angle), pitch ? std::tan(*pitch * kDegree) : -0.06, -std::cos(angle));
  return {.eye = eye, .target = plain(Vector3d(eye.data()) + ahead), .field_of_view = 58};
}

}  // namespace tilewright
