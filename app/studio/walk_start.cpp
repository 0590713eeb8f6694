#include "app/studio/walk_start.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/level/instances.hpp"
#include "geometry/nav/navigation.hpp"

namespace tilewright::app::studio {
namespace {

using Eigen::AlignedBox3f;
using Eigen::Vector3f;
using Triangle = std::array<Vector3f, 3>;

Vector3f wanted_start(const Model& level) {
  if (!level.markers.empty()) return Eigen::Vector3d(level.markers.front().position.data()).cast<float>();
  for (const Storey& storey : level.storeys) {
    for (std::size_t row = 0; row < storey.blocking.size(); ++row) {
      const std::size_t column = storey.blocking[row].find('.');
      if (column == std::string::npos) continue;
      return {static_cast<float>(column) + 0.5F, storey.floors[row * storey.blocking[row].size() + column],
              static_cast<float>(row) + 0.5F};
    }
  }
  return {0.5F, 0, 0.5F};
}

/// The navigation mesh of a few metres round a point, which is quick however large the level is.
WeldedMesh navigation_near(const WeldedMesh& collision, const Vector3f& point) {
  const AlignedBox3f near(point - Vector3f(8, 2000, 8), point + Vector3f(8, 2000, 8));
  WeldedMesh cropped;
  for (std::size_t i = 0; i < collision.indices.size(); i += 3) {
    AlignedBox3f bounds;
    for (const std::uint32_t index : std::span(collision.indices).subspan(i, 3))
      bounds.extend(Vector3f(collision.positions[index].data()));
    if (!near.intersects(bounds)) continue;
    for (const std::uint32_t index : std::span(collision.indices).subspan(i, 3)) {
      cropped.indices.push_back(cropped.positions.size());
      cropped.positions.push_back(collision.positions[index]);
    }
  }
  return nav::build_navigation(nav::Ground(cropped, {})).mesh;
}

/// The point of a triangle that lies straight above or below (x, z), if there is one.
std::optional<Vector3f> point_at(const Triangle& triangle, float x, float z) {
  constexpr float kSlack = 1e-5F;
  const auto area = [](const Vector3f& a, const Vector3f& b, const Vector3f& c) {
    return (b - a).cross(c - a).y();
  };
  const auto& [a, b, c] = triangle;
  const Vector3f point(x, 0, z);
  const float whole = area(a, b, c);
  if (whole == 0) return std::nullopt;
  const Vector3f weights = Vector3f(area(point, b, c), area(a, point, c), area(a, b, point)) / whole;
  if (weights.minCoeff() < -kSlack) return std::nullopt;
  return Vector3f(x, weights.dot(Vector3f(a.y(), b.y(), c.y())), z);
}

struct Place {
  Vector3f feet;
  bool is_roomy;  ///< Not merely the middle of a triangle, which may be a sliver beside a wall.
};

/// Where one can stand: `wanted` itself, the middles of cells, and the middles of triangles.
std::vector<Place> places_on(const WeldedMesh& navigation, const Vector3f& wanted) {
  std::vector<Place> places;
  for (std::size_t i = 0; i + 2 < navigation.indices.size(); i += 3) {
    Triangle triangle;
    AlignedBox3f bounds;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      triangle.at(corner) = Vector3f(navigation.positions[navigation.indices[i + corner]].data());
      bounds.extend(triangle.at(corner));
    }
    const auto consider = [&](float x, float z) {
      if (const std::optional<Vector3f> point = point_at(triangle, x, z)) places.push_back({*point, true});
    };
    consider(wanted.x(), wanted.z());
    const Eigen::Vector3i first = bounds.min().array().floor().cast<int>();
    const Eigen::Vector3i last = bounds.max().array().floor().cast<int>();
    for (int row = first.z(); row <= last.z(); ++row) {
      for (int column = first.x(); column <= last.x(); ++column)
        consider(static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F);
    }
    places.push_back({(triangle[0] + triangle[1] + triangle[2]) / 3, false});
  }
  return places;
}

/// The navigation mesh knows nothing of props.
std::vector<AlignedBox3f> bounds_of_props(const Model& level) {
  std::vector<AlignedBox3f> shapes;
  for (const Mesh& prop : level.props) {
    AlignedBox3f& shape = shapes.emplace_back();
    for (const Primitive& primitive : prop.primitives) {
      for (const Vertex& vertex : primitive.vertices) shape.extend(Vector3f(vertex.position.data()));
    }
  }
  std::vector<AlignedBox3f> placed;
  placed.reserve(level.instances.size());
  for (const PropInstance& instance : level.instances) {
    if (instance.part == PropInstance::kProp)
      placed.push_back(shapes.at(instance.prop).transformed(transform_of(instance)));
  }
  return placed;
}

}  // namespace

Marker walk_start(const Model& level) {
  constexpr std::ptrdiff_t kMostTried = 256;
  const Vector3f wanted = wanted_start(level);
  std::vector<Place> places = places_on(navigation_near(level.collision, wanted), wanted);
  const auto tried = places.begin() + std::min(kMostTried, std::ssize(places));
  std::ranges::partial_sort(places, tried, {}, [&wanted](const Place& place) {
    const Vector3f& feet = place.feet;
    return std::tuple(std::abs(feet.y() - wanted.y()) > 1, !place.is_roomy, (feet - wanted).norm(), feet.z(),
                      feet.x());
  });

  const std::vector<AlignedBox3f> props = bounds_of_props(level);
  const auto clear = std::find_if(places.begin(), tried, [&props](const Place& place) {
    const AlignedBox3f body(place.feet + Vector3f(-0.2F, 0.4F, -0.2F),
                            place.feet + Vector3f(0.2F, 1.7F, 0.2F));
    return std::ranges::none_of(props, [&body](const AlignedBox3f& prop) { return prop.intersects(body); });
  });
  const Vector3f& feet = clear != tried ? clear->feet : places.empty() ? wanted : places.front().feet;
  return {.position = {feet.x(), feet.y(), feet.z()},
          .facing = level.markers.empty() ? std::nullopt : level.markers[0].facing};
}

}  // namespace tilewright::app::studio
