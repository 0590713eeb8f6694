#pragma once
#include "geometry/solids/plane_welder.hpp"
#include "geometry/solids/ruler.hpp"
#include "geometry/solids/solid_model.hpp"

namespace tilewright {

/// One form on its way to brushes: where it stands, and what all forms need to get there.
class ShapeSite {
 public:
  ShapeSite(SolidModel& model, PlaneWelder& welder, const Eigen::Affine3d& frame, const Form& form,
            const Finish& finish);

  [[nodiscard]] const Eigen::Affine3d& frame() const { return frame_; }
  [[nodiscard]] const Finish& finish() const { return finish_; }
  [[nodiscard]] Ruler ruler(int axis) const { return Ruler::of(frame_, axis, bounds_.center(), extent_); }
  /// One of the form's coordinates, as it goes from 0 at `from` to 1 at `to`.
  [[nodiscard]] Linear coordinate(int axis, double from, double to) const;
  /// These two are of length 1.
  [[nodiscard]] Eigen::Vector3d normal(const Eigen::Vector3d& local) const {
    return (inverse_.linear().transpose() * local).normalized();
  }
  [[nodiscard]] Eigen::Vector3d direction(int axis) const { return frame_.linear().col(axis).normalized(); }

  /// Whether two facets meet at less than the finish's angle, and so share normals.
  [[nodiscard]] bool is_smooth(const Eigen::Vector3d& a, const Eigen::Vector3d& b) const {
    return a.dot(b) > smooth_cosine_;
  }
  /// Whether they belong to one curved side, which the image runs on over even if it is not smooth.
  [[nodiscard]] bool is_one_side(const Eigen::Vector3d& a, const Eigen::Vector3d& b) const;

  /// Whether one of its planes has given way to another face's.
  [[nodiscard]] bool has_moved_plane() const { return has_moved_plane_; }

  /// The plane of a face that passes through a point with a normal, both in the form's coordinates.
  csg::Plane welded(const csg::Plane& rounded, const Eigen::Vector3d& normal, const Eigen::Vector3d& point);
  /// The face that looks up or down a ruler, at a value of its coordinate.
  csg::Plane face(const Ruler& ruler, int axis, double value, bool looks_up);

  int add_chart(const Chart& chart);
  /// A flat chart that the image fits, or none if the finish does not ask for that.
  int add_fitted(const Linear& s, const Linear& t, int up_axis);

  void open_group(csg::Operator operation) { model_.solid.open_group(operation); }
  void close_group() { model_.solid.close_group(); }
  /// `bounds` are in the Tile's metres, round the brush as the recipe has it. `is_sharp` says that it may
  /// have an edge so thin that rounding a plane moves it far.
  void add_brush(csg::Operator operation, std::vector<csg::Facet>& facets, const Eigen::AlignedBox3d& bounds,
                 bool is_sharp);

 private:
  SolidModel& model_;
  PlaneWelder& welder_;
  Eigen::Affine3d frame_;
  Eigen::Affine3d inverse_;
  const Finish& finish_;
  Eigen::AlignedBox3d bounds_;
  double extent_;
  double squareness_;  // 1 if its axes are at right angles, falling to 0 as they come into one plane
  double smooth_cosine_;
  bool has_moved_plane_ = false;
};

// Each adds the form to the group that is open.
void add_cuboid(ShapeSite& site, const Cuboid& cuboid, csg::Operator operation);
void add_extrusion(ShapeSite& site, const Extrusion& extrusion, csg::Operator operation);
void add_revolution(ShapeSite& site, const Revolution& revolution, csg::Operator operation);

}  // namespace tilewright
