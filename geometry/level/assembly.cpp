#include "geometry/level/assembly.hpp"

#include <Eigen/Geometry>
#include <numbers>

#include "geometry/csg/boundary.hpp"
#include "geometry/level/placement.hpp"

namespace tilewright {
namespace {

using csg::Volume;
using csg::VolumeKind;
using Eigen::Vector3d;

Vector3d to_eigen(const Vector3& v) { return {v[0], v[1], v[2]}; }

/// The bases of walls and ceilings are left-handed, so local Z is reversed to keep a prop unmirrored.
std::array<double, 4> prop_rotation(const Placement& placement, const Vector3& degrees) {
  Eigen::Matrix3d frame = placement.basis.cast<double>();
  if (frame.determinant() < 0) frame.col(2) *= -1;
  Eigen::Quaterniond rotation(frame);
  for (int axis = 2; axis >= 0; --axis) {
    rotation *= Eigen::Quaterniond(
        Eigen::AngleAxisd(std::fmod(degrees.at(axis), 360) * std::numbers::pi / 180, Vector3d::Unit(axis)));
  }
  const Eigen::Vector4d tidy = (rotation.coeffs() * 1e9).array().round() / 1e9 + 0.0;
  return {tidy.x(), tidy.y(), tidy.z(), tidy.w()};
}

}  // namespace

Assembly::Assembly(const Kit& kit, Space background) : kit_(kit), rock_(background == Space::Rock) {}
Assembly::Assembly(const Assembly& other) = default;
Assembly::~Assembly() = default;

void Assembly::add(std::vector<Volume>& to, const csg::Box& box, VolumeKind kind) {
  if (box.empty()) return;
  to.push_back({box, kind, static_cast<std::uint32_t>(linings_.size() - 1)});
  if (!rock_ || kind != VolumeKind::Solid) bounds_ = bounds_ ? bounds_->hull(box) : box;
}

void Assembly::add_solid(const csg::Box& box, const Lining& lining) {
  linings_.push_back(lining);
  add(hosts_, box, VolumeKind::Solid);
}

void Assembly::add_air(const csg::Box& box, const Lining& lining) {
  linings_.push_back(lining);
  add(hosts_, box, VolumeKind::Air);
}

void Assembly::place_boxes(const BoxGroup& group, const Placement& placement) {
  Lining& lining = linings_.emplace_back(Lining::all(group.surface));
  lining.shift.at(static_cast<std::size_t>(placement.face)) = placement.shift;
  lining.floor = placement.floor;
  lining.orientation = placement.orientation;
  for (const auto& z : group.spans[2]) {
    for (const auto& y : group.spans[1]) {
      for (const auto& x : group.spans[0]) {
        const csg::Box box{{x[0], y[0], z[0]}, {x[1], y[1], z[1]}};
        if (!group.subtract) {
          add(adds_, placement.to_world(box), VolumeKind::Solid);
        } else if (const csg::Box clipped = box.intersection(placement.cut_bounds); !clipped.empty()) {
          add(cuts_, placement.to_world(clipped), VolumeKind::Cut);
        }
      }
    }
  }
}

void Assembly::place(const TileModel& tile, const Placement& placement) {
  const auto point = [&](const Vector3& local) { return rounded(placement.point(to_eigen(local))); };
  const auto direction = [&](const Vector3& local) { return rounded(placement.direction(to_eigen(local))); };
  for (const BoxGroup& group : tile.boxes) place_boxes(group, placement);
  for (const PropGroup& group : tile.props) {
    const std::array<double, 4> rotation = prop_rotation(placement, group.rotation);
    for (const Vector3& position : group.positions)
      instances_.push_back({group.prop, point(position), rotation, group.scale});
  }
  for (const Attachment& attachment : tile.effects.attachments) {
    effects_.attachments.push_back(
        {attachment.name, point(attachment.position), direction(attachment.direction)});
  }
  for (const Light& light : tile.effects.lights) effects_.lights.push_back(placement.to_world(light));
  for (const Emitter& emitter : tile.effects.emitters) {
    Emitter& placed = effects_.emitters.emplace_back(emitter);
    placed.position = point(emitter.position);
    placed.direction = direction(emitter.direction);
  }
}

}  // namespace tilewright
