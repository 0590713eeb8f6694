#pragma once
#include <span>
#include <vector>
#include "geometry/csg/face.hpp"

namespace tilewright::csg {

/// A rectangle of the boundary.
struct Patch {
  Box area;
  Side side;
  Label label{};
};

/// Joins the patches of each plane, side and label into few rectangles, ordered by label. The result depends
/// only on the area that they cover, not on how it was divided. Requires: no overlap.
std::vector<Patch> merge(std::vector<Patch> patches);

/// Triangulates patches so that no vertex lies inside another triangle's edge.
class Stitcher {
 public:
  /// `corners` are those of every patch that may touch the ones to be triangulated.
  explicit Stitcher(std::vector<Point> corners);

  /// Replaces `face` with the patch, on the grid. No vertex is added inside it.
  void triangulate(const Patch& patch, PlanarFace& face) const;

 private:
  void append_between(const Point& from, const Point& to, std::size_t axis,
                      std::vector<Point>& outline) const;

  std::array<std::vector<Point>, 3> along_;  // the corners, with each axis in turn as the last sort key
};

std::array<Point, 4> corners_of(const Patch& patch);

}  // namespace tilewright::csg
