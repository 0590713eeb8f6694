#pragma once
#include <compare>
#include <span>
#include <vector>

#include "geometry/csg/box.hpp"

namespace tilewright::csg {

/// What must be equal for two faces to merge.
struct Label {
  int chunk = 0;
  int surface = 0;
  int alignment = 0;  ///< Of the image: a wall's shift along its run, or the bits of a floor's `Orientation`.
  Coordinate floor = 0;  ///< Where the bottom row of a wall's image lies.

  auto operator<=>(const Label&) const = default;
};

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

  /// Replaces `outline` with the patch's vertices and `triangles` with indices into it, counter-clockwise
  /// seen from the air. No triangle is empty, and no vertex is added inside the patch.
  void triangulate(const Patch& patch, std::vector<Point>& outline,
                   std::vector<std::uint32_t>& triangles) const;

 private:
  void append_between(const Point& from, const Point& to, std::size_t axis,
                      std::vector<Point>& outline) const;

  std::array<std::vector<Point>, 3> along_;  // the corners, with each axis in turn as the last sort key
};

std::array<Point, 4> corners_of(const Patch& patch);

}  // namespace tilewright::csg
