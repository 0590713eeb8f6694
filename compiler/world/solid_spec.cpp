#include "compiler/world/solid_spec.hpp"

#include <numbers>

namespace tilewright {
namespace {

struct BoundsOf {
  using Bounds = Eigen::AlignedBox3d;

  Bounds operator()(const Cuboid& cuboid) const { return {Eigen::Vector3d::Zero(), cuboid.size}; }
  Bounds operator()(const SheetForm& sheet) const { return {Eigen::Vector3d::Zero(), sheet.size}; }
  Bounds operator()(const PropForm& /*prop*/) const { return Bounds(Eigen::Vector3d::Zero()); }

  Bounds operator()(const Extrusion& extrusion) const {
    Bounds bounds;
    for (const Eigen::Vector2d& corner : extrusion.outline)
      bounds.extend(Eigen::Vector3d(corner.x(), corner.y(), 0))
          .extend(Eigen::Vector3d(corner.x(), corner.y(), extrusion.depth));
    return bounds;
  }

  Bounds operator()(const Revolution& revolution) const {
    Bounds bounds;
    for (const Eigen::Vector2d& ring : revolution.profile)
      bounds.extend(Eigen::Vector3d(-ring.x(), -ring.x(), ring.y()))
          .extend(Eigen::Vector3d(ring.x(), ring.x(), ring.y()));
    return bounds;
  }

  Bounds operator()(const GroupForm& group) const {
    Bounds bounds;
    for (const SolidSpec& member : group.members) {
      if (member.operation == SolidOperation::Add) bounds.extend(bounds_of(member));
    }
    return bounds;
  }
};

}  // namespace

std::int64_t facets_of(const Form& form) {
  if (const auto* cuboid = std::get_if<Cuboid>(&form)) return cuboid->bevel > 0 ? 26 : 6;
  if (const auto* extrusion = std::get_if<Extrusion>(&form)) return std::ssize(extrusion->outline) + 2;
  std::int64_t facets = 0;
  if (const auto* revolution = std::get_if<Revolution>(&form)) {
    for (std::size_t i = 1; i < revolution->profile.size(); ++i)
      facets += revolution->profile[i].y() == revolution->profile[i - 1].y() ? 1 : revolution->sides;
  } else if (const auto* group = std::get_if<GroupForm>(&form)) {
    for (const SolidSpec& member : group->members) facets += facets_of(member.form);
  }
  return facets;
}

Eigen::Vector2d on_circle(double turns) {
  const double quarters = 4 * (turns - std::floor(turns));
  const double part = quarters - std::floor(quarters);
  const double angle = std::min(part, 1 - part) * std::numbers::pi / 2;
  Eigen::Vector2d point(std::cos(angle), part == 0.5 ? std::cos(angle) : std::sin(angle));
  if (part > 0.5) std::swap(point.x(), point.y());
  for (int i = 0; i < static_cast<int>(quarters); ++i) point = Eigen::Vector2d(0 - point.y(), point.x());
  return point;
}

Eigen::Matrix3d rotation_of(const Vector3& degrees) {
  Eigen::Matrix3d rotation = Eigen::Matrix3d::Identity();
  for (int axis = 0; axis < 3; ++axis) {
    if (degrees.at(axis) == 0) continue;
    const Eigen::Vector2d turn = on_circle(std::fmod(degrees.at(axis), 360) / 360);
    const Eigen::RowVector3d from = rotation.row((axis + 1) % 3);
    const Eigen::RowVector3d towards = rotation.row((axis + 2) % 3);
    rotation.row((axis + 1) % 3) = turn.x() * from - turn.y() * towards;
    rotation.row((axis + 2) % 3) = turn.y() * from + turn.x() * towards;
  }
  return rotation;
}

Eigen::AlignedBox3d bounds_of(const Form& form) { return std::visit(BoundsOf(), form); }

Eigen::AlignedBox3d bounds_of(const SolidSpec& solid) {
  Eigen::AlignedBox3d bounds = bounds_of(solid.form);
  if (bounds.isEmpty()) return bounds;
  bounds.transform(solid.frame);
  Eigen::Vector3d last;
  for (int axis = 0; axis < 3; ++axis) last[axis] = (solid.repeat.at(axis) - 1) * solid.spacing.at(axis);
  return bounds.merged(bounds.translated(last));
}

}  // namespace tilewright
