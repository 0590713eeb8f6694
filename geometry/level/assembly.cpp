#include "geometry/level/assembly.hpp"

#include <Eigen/Geometry>
#include <numbers>

#include "geometry/level/contents.hpp"
#include "geometry/level/placement.hpp"
#include "geometry/solids/solid_model.hpp"

namespace tilewright {
namespace {

using csg::Volume;
using csg::VolumeKind;
using Eigen::Vector3d;

Vector3d to_eigen(const Vector3& v) { return {v[0], v[1], v[2]}; }

std::array<double, 4> tidy(const Eigen::Quaterniond& rotation) {
  const Eigen::Vector4d parts = (rotation.coeffs() * 1e9).array().round() / 1e9 + 0.0;
  return {parts.x(), parts.y(), parts.z(), parts.w()};
}

/// The bases of walls and ceilings are left-handed, so local Z is reversed to keep a prop unmirrored.
std::array<double, 4> prop_rotation(const Placement& placement, const PropGroup& prop) {
  const Vector3& degrees = prop.rotation;
  Eigen::Matrix3d frame;
  for (int axis = 0; axis < 3; ++axis) frame.col(axis) = placement.direction(to_eigen(prop.axes.at(axis)));
  if (frame.determinant() < 0) frame.col(2) *= -1;
  Eigen::Quaterniond rotation(frame);
  for (int axis = 2; axis >= 0; --axis) {
    rotation *= Eigen::Quaterniond(
        Eigen::AngleAxisd(std::fmod(degrees.at(axis), 360) * std::numbers::pi / 180, Vector3d::Unit(axis)));
  }
  return tidy(rotation);
}

csg::Motion motion_of(const Placement& placement) {
  csg::Motion motion;
  for (int axis = 0; axis < 3; ++axis) {
    Eigen::Index local = 0;
    placement.basis.row(axis).cwiseAbs().maxCoeff(&local);
    motion.axis.at(axis) = static_cast<std::uint8_t>(local);
    motion.sign.at(axis) = static_cast<std::int8_t>(placement.basis(axis, local));
    motion.origin.at(axis) = placement.origin[axis];
  }
  return motion;
}

/// Adds a volume with the latest dressing.
void add_volume(AssemblyContents& contents, std::vector<Volume>& to, const csg::Box& box, VolumeKind kind,
                int body = Volume::kNoBody) {
  if (box.empty()) return;
  to.push_back({box, kind, static_cast<std::uint32_t>(contents.dressings.size() - 1), body});
  if (!contents.rock || kind != VolumeKind::Solid)
    contents.bounds = contents.bounds ? contents.bounds->hull(box) : box;
}

std::string unused_name(AssemblyContents& contents, const std::string& wanted) {
  for (std::string name = wanted;;) {
    if (contents.part_names.try_emplace(name, 1).second) return name;
    name = wanted + "_" + std::to_string(++contents.part_names[wanted]);
  }
}

/// A node only turns about Y, so what else a placement's basis does is left to the Part's shape.
void place_part(AssemblyContents& contents, const PartCopy& part, std::size_t number,
                const Placement& placement, std::string_view prefix) {
  const int up = placement.basis(1, 1);
  const int forth = placement.basis.determinant() * up;
  Placement own{.basis = Eigen::Vector3i(1, up, forth).asDiagonal()};
  if (part.body->wears_host) own.surfaces = placement.surfaces;
  const auto [entry, added] =
      contents.shape_numbers.try_emplace({part.body.get(), up, forth, own.surfaces}, contents.shapes.size());
  if (added) contents.shapes.push_back({part.body, own, {contents.mark, number}});

  const Vector3d right = placement.direction({std::cos(part.turn), 0, -std::sin(part.turn)});
  PropInstance& copy = contents.part_copies.emplace_back(PropInstance{
      .prop = entry->second,
      .position = rounded(placement.point(to_eigen(part.position))),
      .rotation =
          tidy(Eigen::Quaterniond(Eigen::AngleAxisd(std::atan2(-right.z(), right.x()), Vector3d::UnitY()))),
      .name = part.name,
      .part = PropInstance::kScenery});
  if (part.behaviour.is_scenery()) return;
  copy.name = unused_name(contents, std::string(prefix) + part.name);
  copy.part = static_cast<int>(contents.parts.size());
  Behaviour& behaviour =
      contents.parts.emplace_back(Part{copy.name, part.behaviour, copy.position, copy.rotation}).behaviour;
  const int hand = behaviour.motion == MotionKind::Swing ? up * forth : 1;
  behaviour.axis = rounded(placement.direction(to_eigen(behaviour.axis)) * hand);
}

/// Puts the solids of one tile at one place.
class SolidPlacer {
 public:
  SolidPlacer(AssemblyContents& contents, const TileModel& tile, const Placement& placement)
      : contents_(contents), tile_(tile), placement_(placement) {}

  void operator()(const BoxGroup& group) {
    dress(resolved(group.surfaces), group.roles);
    for (const auto& z : group.spans[2]) {
      for (const auto& y : group.spans[1]) {
        for (const auto& x : group.spans[0])
          add({{x[0], y[0], z[0]}, {x[1], y[1], z[1]}}, group.subtract, Volume::kNoBody);
      }
    }
  }

  void operator()(const BrushGroup& group) {
    dress({}, group.roles);
    const csg::Solid& solid = group.model->solid;
    add(*solid.bounds(), group.subtract, static_cast<int>(contents_.bodies.size()));
    contents_.bodies.push_back(
        {&solid, motion_of(placement_),
         group.subtract ? std::optional(placement_.to_world(placement_.cut_bounds)) : std::nullopt});
    AssemblyContents::Source& source =
        contents_.sources.emplace_back(AssemblyContents::Source{group.model, group.surfaces});
    for (FaceSurfaces& surfaces : source.surfaces) surfaces = resolved(surfaces);
  }

  void operator()(const PlacedSheet& sheet) {
    contents_.sheets.push_back(
        {sheet.model, motion_of(placement_), resolved(sheet.surfaces), placement_.floor, contents_.mark});
  }

 private:
  [[nodiscard]] int resolved(int surface) const {
    return surface >= 0
               ? surface
               : placement_.surfaces.at(surface_of_host(Host::Wall) - surface).value_or(tile_.surface);
  }

  [[nodiscard]] FaceSurfaces resolved(const FaceSurfaces& surfaces) const {
    return {resolved(surfaces.side), resolved(surfaces.up), resolved(surfaces.down)};
  }

  void dress(const FaceSurfaces& surfaces, Roles roles) {
    Lining lining = Lining::all(surfaces.side);
    lining.surface[static_cast<std::size_t>(csg::Side::Up)] = surfaces.up;
    lining.surface[static_cast<std::size_t>(csg::Side::Down)] = surfaces.down;
    lining.shift.at(static_cast<std::size_t>(placement_.face)) = placement_.shift;
    lining.floor = placement_.floor;
    lining.orientation = placement_.orientation;
    contents_.dressings.push_back({lining, roles, contents_.mark});
  }

  void add(const csg::Box& box, bool subtracts, int body) {
    if (!subtracts) {
      add_volume(contents_, contents_.adds, placement_.to_world(box), VolumeKind::Solid, body);
    } else if (const csg::Box clipped = box.intersection(placement_.cut_bounds); !clipped.empty()) {
      add_volume(contents_, contents_.cuts, placement_.to_world(clipped), VolumeKind::Cut, body);
    }
  }

  AssemblyContents& contents_;
  const TileModel& tile_;
  const Placement& placement_;
};

}  // namespace

Assembly::Assembly(const Kit& kit, Space background) : Assembly(kit, {.rock = background == Space::Rock}) {}
Assembly::Assembly(const Kit& kit, AssemblyContents contents)
    : kit_(kit), contents_(std::make_unique<AssemblyContents>(std::move(contents))) {}
Assembly::Assembly(const Assembly& other) : Assembly(other.kit_, *other.contents_) {}
Assembly::Assembly(Assembly&& other) noexcept = default;
Assembly::~Assembly() = default;

void Assembly::mark(std::uint64_t key) { contents_->mark = key; }

void Assembly::add_solid(const csg::Box& box, const Lining& lining) {
  contents_->dressings.push_back({lining, {}, contents_->mark});
  add_volume(*contents_, contents_->hosts, box, VolumeKind::Solid);
}

void Assembly::add_air(const csg::Box& box, const Lining& lining) {
  contents_->dressings.push_back({lining, {}, contents_->mark});
  add_volume(*contents_, contents_->hosts, box, VolumeKind::Air);
}

void Assembly::displace(csg::Side side, int surface, const Relief& relief) {
  contents_->displaced = {side, surface, relief};
}

void Assembly::add_storey(csg::Coordinate elevation) { contents_->elevations.push_back(elevation); }

void Assembly::place(const TileModel& tile, const Placement& placement, std::string_view prefix) {
  const TileModel& fitted = placement.fitted(tile);
  const auto point = [&](const Vector3& local) { return rounded(placement.point(to_eigen(local))); };
  const auto direction = [&](const Vector3& local) { return rounded(placement.direction(to_eigen(local))); };
  SolidPlacer placer(*contents_, fitted, placement);
  for (const auto& solid : fitted.solids.get()) std::visit(placer, solid);
  for (const PlacedSheet& sheet : fitted.sheets) placer(sheet);
  for (const PropGroup& group : fitted.props) {
    const std::array<double, 4> rotation = prop_rotation(placement, group);
    for (const Vector3& position : group.positions) {
      const PropInstance instance{group.prop, point(position), rotation, group.scale, group.name};
      if (group.collider) contents_->colliders.push_back({group.collider, instance});
      if (group.is_drawn) contents_->instances.push_back(instance);
    }
  }
  for (std::size_t i = 0; i < fitted.parts.size(); ++i)
    place_part(*contents_, fitted.parts[i], i, placement, prefix);
  Effects& effects = contents_->effects;
  for (const Attachment& attachment : fitted.effects.attachments)
    effects.attachments.push_back(
        {attachment.name, point(attachment.position), direction(attachment.direction)});
  for (const Light& light : fitted.effects.lights) effects.lights.push_back(placement.to_world(light));
  for (const Emitter& emitter : fitted.effects.emitters) {
    Emitter& placed = effects.emitters.emplace_back(emitter);
    placed.position = point(emitter.position);
    placed.direction = direction(emitter.direction);
  }
}

}  // namespace tilewright
