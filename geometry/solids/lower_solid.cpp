#include "geometry/solids/lower_solid.hpp"

#include "geometry/csg/brush/round_off.hpp"
#include "geometry/csg/brush/trace.hpp"
#include "geometry/csg/hull.hpp"
#include "geometry/solids/shape_site.hpp"

namespace tilewright {
namespace {

using Eigen::Affine3d;
using Eigen::Vector3d;

csg::Operator operator_of(SolidOperation operation) {
  switch (operation) {
    case SolidOperation::Subtract: return csg::Operator::Subtract;
    case SolidOperation::Intersect: return csg::Operator::Intersect;
    case SolidOperation::Add: break;
  }
  return csg::Operator::Add;
}

/// The vertices of what a solid comes to, in metres.
std::vector<Vector3d> vertices_of(const csg::Solid& solid) {
  if (!solid.bounds()) return {};
  const std::array bodies{csg::Body{&solid}};
  const std::array volumes{csg::Volume{.box = *solid.bounds(), .body = 0}};
  std::vector<csg::Wireframe> wireframes;
  wireframes.push_back(
      csg::trace(volumes, bodies, solid.bounds()->grown(1), false, [](auto&&...) { return true; }));
  const csg::RoundedFaces faces = csg::round_off(std::move(wireframes));
  std::vector<Vector3d> vertices;
  for (const csg::PlanarFace& face : faces.of_region[0]) {
    for (const csg::Point& point : face.points)
      vertices.emplace_back(Vector3d(point[0], point[1], point[2]) / faces.steps_per_metre);
  }
  return vertices;
}

class SolidLowerer {
 public:
  SolidLowerer(SolidRole role, PlaneWelder& welder) : role_(role), welder_(welder) {}

  void add(const SolidSpec& solid, const Affine3d& frame, csg::Operator operation) {
    const Collision collision = role_ == SolidRole::Collider ? solid.collision : Collision::Mesh;
    if (collision == Collision::None || is_outside_csg(solid)) return;
    if (collision == Collision::Box) return add_box_round(solid, frame, operation);
    if (collision == Collision::Hull && !std::holds_alternative<Cuboid>(solid.form))
      return add_hull_of(solid, frame, operation);
    if (const auto* group = std::get_if<GroupForm>(&solid.form)) return add_group(*group, frame, operation);
    add_shape(solid.form, solid.finish, frame, operation);
  }

  SolidModel finished() && {
    model_.solid.finish();
    return std::move(model_);
  }

 private:
  void add_group(const GroupForm& group, const Affine3d& frame, csg::Operator operation) {
    model_.solid.open_group(operation);
    for (const SolidSpec& member : group.members)
      member.for_each_repeat(frame,
                             [&](const Affine3d& own) { add(member, own, operator_of(member.operation)); });
    model_.solid.close_group();
  }

  void add_shape(const Form& form, const Finish& finish, const Affine3d& frame, csg::Operator operation) {
    // Nested scales can leave a shape with no thickness that a double can tell.
    if (!std::isnormal(frame.linear().determinant())) return add_group({}, frame, operation);
    ShapeSite site(model_, welder_, frame, form, finish);
    if (const auto* cuboid = std::get_if<Cuboid>(&form)) add_cuboid(site, *cuboid, operation);
    if (const auto* extrusion = std::get_if<Extrusion>(&form)) add_extrusion(site, *extrusion, operation);
    if (const auto* revolution = std::get_if<Revolution>(&form)) add_revolution(site, *revolution, operation);
  }

  std::vector<Vector3d> drawn_vertices(const SolidSpec& solid, const Affine3d& frame) {
    return vertices_of(lower_solid(solid, frame, SolidRole::Drawn, welder_).solid);
  }

  void add_box_round(const SolidSpec& solid, const Affine3d& frame, csg::Operator operation) {
    Eigen::AlignedBox3d box;
    if (std::holds_alternative<GroupForm>(solid.form)) {
      const Affine3d inverse = frame.inverse();
      for (const Vector3d& vertex : drawn_vertices(solid, frame)) box.extend(inverse * vertex);
    } else {
      box = bounds_of(solid.form);
    }
    if (box.isEmpty()) return add_group({}, frame, operation);
    add_shape(Cuboid{box.sizes()}, {}, frame * Eigen::Translation3d(box.min()), operation);
  }

  void add_hull_of(const SolidSpec& solid, const Affine3d& frame, csg::Operator operation) {
    std::vector<csg::Point> points;
    for (const Vector3d& vertex : drawn_vertices(solid, frame))
      points.push_back(csg::snap({vertex.x(), vertex.y(), vertex.z()}));
    const std::vector<csg::HullTriangle> hull = csg::convex_hull(points);
    if (hull.empty()) return add_group({}, frame, operation);
    std::vector<csg::Facet> facets;
    csg::Box bounds{hull[0][0], hull[0][0]};
    for (const csg::HullTriangle& triangle : hull) {
      facets.push_back({csg::plane_through(triangle).reduced()});
      for (const csg::Point& corner : triangle) bounds = bounds.hull({corner, corner});
    }
    model_.solid.add_brush(operation, facets, bounds.grown(1), 0);
  }

  SolidRole role_;
  PlaneWelder& welder_;
  SolidModel model_;
};

}  // namespace

SolidModel lower_solid(const SolidSpec& solid, const Affine3d& frame, SolidRole role, PlaneWelder& welder) {
  SolidLowerer lowerer(role, welder);
  lowerer.add(solid, frame, csg::Operator::Add);
  return std::move(lowerer).finished();
}

bool is_own_collider(const SolidSpec& solid) {
  const auto* group = std::get_if<GroupForm>(&solid.form);
  return is_outside_csg(solid) ||
         (solid.collision == Collision::Mesh &&
          (group == nullptr || std::ranges::all_of(group->members, is_own_collider)));
}

SheetModel lower_sheet(const SheetForm& sheet, const Affine3d& frame, bool fits) {
  const Vector3d& size = sheet.size;
  // The image stands upright, or lies as on a floor.
  const Vector3d origin(0, 0, size.y() == 0 ? size.z() : 0);
  const Vector3d right = size.x() == 0 ? Vector3d(0, 0, size.z()) : Vector3d(size.x(), 0, 0);
  const Vector3d up = size.y() == 0 ? Vector3d(0, 0, -size.z()) : Vector3d(0, size.y(), 0);
  SheetModel model{
      {frame * origin, frame * (origin + right), frame * (origin + right + up), frame * (origin + up)}};
  if (!fits) return model;
  Chart& chart = model.chart.emplace(
      Chart::of_trapezoid({model.corners[0], model.corners[1], model.corners[3], model.corners[2]}));
  chart.up = frame.linear().col(1).normalized().cast<float>();
  chart.is_flat = chart.fits = chart.is_two_sided = true;
  return model;
}

}  // namespace tilewright
