#include "geometry/solids/shape_site.hpp"

namespace tilewright {
namespace {

using Eigen::Vector3d;

/// The image on the two faces across an axis stands upright, or on those across Y lies as on a floor.
int fitted_chart(ShapeSite& site, const Vector3d& size, int axis) {
  if (!site.finish().fits) return -1;
  const int sideways = axis == 0 ? 2 : 0;
  return site.add_fitted(site.coordinate(sideways, 0, size[sideways]),
                         axis == 1 ? site.coordinate(2, size.z(), 0) : site.coordinate(1, 0, size.y()), 1);
}

/// A facet for each edge and each corner. `box` is where the faces came to lie.
void add_bevels(ShapeSite& site, const Eigen::AlignedBox3d& box, double bevel,
                const std::array<int, 3>& charts, std::vector<csg::Facet>& facets) {
  for (int way = 0; way < 27; ++way) {
    const Eigen::Vector3i steps(way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1);
    const Vector3d outwards = steps.cast<double>();
    const double axes = outwards.squaredNorm();
    if (axes < 2) continue;
    const Vector3d point =
        box.center() + outwards.cwiseProduct(box.sizes()) / 2 - outwards * bevel * (axes - 1) / axes;
    const Vector3d normal = site.normal(outwards);
    const Vector3d placed = site.frame() * point;
    const csg::Plane plane =
        csg::Plane::near({normal.x(), normal.y(), normal.z()}, {placed.x(), placed.y(), placed.z()});
    facets.push_back({site.welded(plane, outwards, point), charts[steps.z() != 0 ? 2 : 0]});
  }
}

}  // namespace

void add_cuboid(ShapeSite& site, const Cuboid& cuboid, csg::Operator operation) {
  std::vector<csg::Facet> facets;
  facets.reserve(6);
  Eigen::AlignedBox3d box;
  std::array<int, 3> charts{};
  for (int axis = 0; axis < 3; ++axis) {
    const Ruler ruler = site.ruler(axis);
    charts.at(axis) = fitted_chart(site, cuboid.size, axis);
    facets.push_back({site.face(ruler, axis, 0, false), charts.at(axis)});
    facets.push_back({site.face(ruler, axis, cuboid.size[axis], true), charts.at(axis)});
    box.min()[axis] = ruler.value_at(ruler.reading(0, true));
    box.max()[axis] = ruler.value_at(ruler.reading(cuboid.size[axis], true));
  }
  if (cuboid.bevel > 0) add_bevels(site, box, cuboid.bevel, charts, facets);
  site.add_brush(operation, facets,
                 Eigen::AlignedBox3d(Vector3d::Zero(), cuboid.size).transformed(site.frame()), false);
}

}  // namespace tilewright
