#include "geometry/solids/shape_site.hpp"

namespace tilewright {

using Eigen::Vector3d;

ShapeSite::ShapeSite(SolidModel& model, PlaneWelder& welder, const Eigen::Affine3d& frame, const Form& form,
                     const Finish& finish)
    : model_(model),
      welder_(welder),
      frame_(frame),
      inverse_(frame.inverse()),
      finish_(finish),
      bounds_(bounds_of(form)),
      extent_((frame.linear().cwiseAbs() * bounds_.sizes()).norm()),
      squareness_(std::abs(frame.linear().determinant()) / frame.linear().colwise().norm().prod()),
      smooth_cosine_(on_circle(finish.smooth / 360).x() + 1e-9) {
  model.finishes.push_back(finish);
}

Linear ShapeSite::coordinate(int axis, double from, double to) const {
  return {inverse_.linear().row(axis).transpose() / (to - from),
          (inverse_.translation()[axis] - from) / (to - from)};
}

bool ShapeSite::is_one_side(const Vector3d& a, const Vector3d& b) const {
  static const double kUsual = on_circle(Finish().smooth / 360).x() + 1e-9;
  return a.dot(b) > std::min(kUsual, smooth_cosine_);
}

csg::Plane ShapeSite::welded(const csg::Plane& rounded, const Vector3d& normal, const Vector3d& point) {
  const csg::Plane plane = welder_.weld(rounded, {this->normal(normal), frame_ * point, extent_});
  has_moved_plane_ = has_moved_plane_ || plane != rounded;
  return plane;
}

csg::Plane ShapeSite::face(const Ruler& ruler, int axis, double value, bool looks_up) {
  csg::Plane plane = ruler.below(ruler.reading(value, true));
  if (std::ranges::count(plane.normal, 0) < 2) {
    Vector3d point = bounds_.center();
    point[axis] = value;
    plane = welded(plane, Vector3d::Unit(axis), point);
  }
  return looks_up ? plane : plane.flipped();
}

int ShapeSite::add_chart(const Chart& chart) {
  model_.charts.push_back(chart);
  return static_cast<int>(model_.charts.size()) - 1;
}

int ShapeSite::add_fitted(const Linear& s, const Linear& t, int up_axis) {
  if (!finish_.fits) return -1;
  return add_chart(
      {.across = s, .along = t, .up = direction(up_axis).cast<float>(), .is_flat = true, .fits = true});
}

void ShapeSite::add_brush(csg::Operator operation, std::vector<csg::Facet>& facets,
                          const Eigen::AlignedBox3d& bounds, bool is_sharp) {
  constexpr double kLeastSquareness = 0.01;
  const auto margin = static_cast<csg::Coordinate>(3 / std::max(squareness_, kLeastSquareness));
  csg::Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.low.at(axis) = csg::snap(bounds.min()[axis]) - margin;
    box.high.at(axis) = csg::snap(bounds.max()[axis]) + margin;
  }
  // The CSG relies on the bounds, so where rounding might carry a brush past them, they cut it.
  if (squareness_ < kLeastSquareness || is_sharp) {
    for (int side = 0; side < 6; ++side)
      facets.push_back({csg::Plane::of(box, static_cast<csg::Side>(side))});
  }
  model_.solid.add_brush(operation, facets, box.grown(1), static_cast<int>(model_.finishes.size()) - 1);
}

}  // namespace tilewright
