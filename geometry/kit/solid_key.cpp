#include "geometry/kit/solid_key.hpp"

namespace tilewright {
namespace {

struct SolidKeyWriter {
  const std::function<int(const SurfaceRef&)>& number_of;
  std::string key;

  template <class... Numbers>
  void put(Numbers... numbers) {
    for (const double number : {static_cast<double>(numbers) + 0.0 ...})
      key.append(reinterpret_cast<const char*>(&number), sizeof number);
  }

  void put_all(const auto& numbers) {
    for (const auto number : numbers) put(number);
  }

  void put_points(const std::vector<Eigen::Vector2d>& points) {
    put(points.size());
    for (const Eigen::Vector2d& point : points) put_all(point);
  }

  void operator()(const Cuboid& box) { put(box.size.x(), box.size.y(), box.size.z(), box.bevel); }
  void operator()(const SheetForm& sheet) { put_all(sheet.size); }

  void operator()(const Extrusion& extrusion) {
    put_points(extrusion.outline);
    put_points({extrusion.fit.min(), extrusion.fit.max()});
    put(extrusion.depth, extrusion.is_upright, extrusion.seam.has_value(), extrusion.seam.value_or(0));
  }

  void operator()(const Revolution& revolution) {
    put_points(revolution.profile);
    put(revolution.sides, revolution.is_upright);
  }

  void operator()(const PropForm& prop) {
    put(prop.path.value.size());
    key += prop.path.value;
    put_all(prop.rotation);
    put_all(prop.scale);
  }

  void operator()(const GroupForm& group) {
    put(group.members.size());
    for (const SolidSpec& member : group.members) add(member, member.frame);
  }

  void add(const SolidSpec& solid, const Eigen::Affine3d& frame) {
    const Finish& finish = solid.finish;
    put(solid.form.index(), solid.operation, solid.collision, number_of(finish.surface),
        number_of(finish.surface_up), number_of(finish.surface_down), finish.fits, finish.smooth);
    put_all(frame.affine().reshaped());
    put_all(solid.repeat);
    put_all(solid.spacing);
    std::visit(*this, solid.form);
  }
};

}  // namespace

std::string solid_key(const SolidSpec& solid, const Eigen::Affine3d& frame,
                      const std::function<int(const SurfaceRef&)>& number_of) {
  SolidKeyWriter writer{number_of};
  writer.add(solid, frame);
  return std::move(writer.key);
}

}  // namespace tilewright
