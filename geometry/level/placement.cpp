#include "geometry/level/placement.hpp"
#include "geometry/mesh/mapping.hpp"

#include <Eigen/Geometry>

namespace tilewright {
namespace {

using csg::kMetre;
using Eigen::Vector3i;

Vector3i vector_of(const csg::Point& point) { return {point[0], point[1], point[2]}; }

constexpr csg::Coordinate kUnbounded = 2000 * kMetre;

}  // namespace

Placement Placement::wall(csg::Point corner, csg::Side face, csg::Coordinate height, int run,
                          std::array<int, 2> size) {
  const Vector3i right = vector_of(rightwards(face));
  Placement placement{.origin = vector_of(corner),
                      .cut_bounds = {{0, 0, 0}, {size[0] * kMetre, height, size[1] * kMetre}},
                      .face = face,
                      .floor = corner[1],
                      .extent = {1.0 * size[0], csg::metres(height), 1.0 * size[1]}};
  placement.basis << right, Vector3i::UnitY(), Vector3i::UnitY().cross(right);
  placement.shift = run - csg::floor_divide(placement.origin.dot(right), kMetre);
  return placement;
}

Placement Placement::on_floor(csg::Point corner, Orientation orientation, std::array<int, 2> size) {
  Placement placement{.floor = corner[1], .orientation = orientation};
  const std::array x = orientation.turn(1, 0);
  const std::array z = orientation.turn(0, 1);
  placement.basis << Vector3i(x[0], 0, x[1]), Vector3i::UnitY(), Vector3i(z[0], 0, z[1]);
  // The tile turns about the area's middle.
  const Vector3i half(size[0] * kMetre / 2, 0, size[1] * kMetre / 2);
  const Vector3i own_half = (placement.basis.transpose() * half).cwiseAbs();
  placement.origin = vector_of(corner) + half - placement.basis * own_half;
  placement.cut_bounds = {{0, -kUnbounded, 0}, {2 * own_half.x(), kUnbounded, 2 * own_half.z()}};
  placement.extent = {2 * csg::metres(own_half.x()), 3, 2 * csg::metres(own_half.z())};
  return placement;
}

Placement Placement::on_ceiling(csg::Point corner, csg::Coordinate floor, Orientation orientation,
                                std::array<int, 2> size) {
  Placement placement = on_floor(corner, orientation, size);
  placement.basis(1, 1) = -1;
  placement.face = csg::Side::Down;
  placement.floor = floor;
  placement.orientation = {};
  if (corner[1] > floor) placement.extent[1] = csg::metres(corner[1] - floor);
  return placement;
}

void Placement::move_by(const Vector3& offset) {
  const Vector3i steps(csg::snap(offset[0]), csg::snap(offset[1]), csg::snap(offset[2]));
  origin += basis * steps;
  for (int axis = 0; axis < 3; ++axis) {
    cut_bounds.low.at(axis) -= steps[axis];
    cut_bounds.high.at(axis) -= steps[axis];
  }
}

std::uint64_t Placement::id() const {
  auto id = static_cast<std::uint64_t>(face);
  for (const int at : origin) id = (id ^ (id >> 29U)) * 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(at);
  return id;
}

const TileModel& Placement::fitted(const TileModel& tile) const {
  const TileModel* const here = tile.fit ? &tile.fit(extent, id()) : &tile;
  return *here;
}

csg::Box Placement::to_world(const csg::Box& local) const {
  const Vector3i a = basis * vector_of(local.low) + origin;
  const Vector3i b = basis * vector_of(local.high) + origin;
  const Vector3i low = a.cwiseMin(b);
  const Vector3i high = a.cwiseMax(b);
  return {{low.x(), low.y(), low.z()}, {high.x(), high.y(), high.z()}};
}

Eigen::Vector3d Placement::point(const Eigen::Vector3d& local) const {
  return direction(local) + origin.cast<double>() / kMetre;
}

Light Placement::to_world(Light local) const {
  local.position = rounded(point(Eigen::Vector3d(local.position.data())) + Eigen::Vector3d(0, local.lift, 0));
  local.direction = rounded(direction(Eigen::Vector3d(local.direction.data())));
  return local;
}

Vector3 rounded(const Eigen::Vector3d& v) {
  const Eigen::Vector3d result = (v * 1e6).array().round() / 1e6 + 0.0;
  return {result.x(), result.y(), result.z()};
}

}  // namespace tilewright
