#pragma once
#include <optional>
#include <span>

#include "geometry/csg/exact/plane_set.hpp"

namespace tilewright::csg {

/// A corner of a polygon, and the edge from there to the next.
struct PolygonEdge {
  Corner from;
  HalfSpace bound;  ///< Its plane holds the edge, and the polygon is inside it.
  bool is_cut;      ///< It comes from a cut, not from the polygon that was cut.
};

/// Strictly convex, and counter-clockwise seen from outside the half-space on whose plane it lies.
using Polygon = std::vector<PolygonEdge>;

/// The grid's box round a corner.
inline Box bounds_of(const Corner& corner) {
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    // The cast rounds towards zero, and one more each way makes up for that and for the slack.
    const auto near = static_cast<Coordinate>(corner.at[axis]);
    box.low[axis] = near - 2;
    box.high[axis] = near + 2;
  }
  return box;
}

Box bounds_of(std::span<const PolygonEdge> polygon);

/// Cuts the polygons of one plane.
class Clipper {
 public:
  explicit Clipper(const PlaneSet& planes) : planes_(planes) {}

  void set_plane(HalfSpace plane) { plane_ = plane; }

  /// Those of `halves` that cut a polygon, leaving out one on its own plane. Nothing if one of them has none
  /// of the polygon inside. The result lasts until the next call.
  std::optional<std::span<const HalfSpace>> cutting(const Polygon& polygon,
                                                    std::span<const HalfSpace> halves);

  /// Leaves the part inside `half`. False, with the polygon spoilt, if that has no area.
  /// Requires: `half` is not on the polygon's own plane.
  bool clip(Polygon& polygon, HalfSpace half);

  /// Makes `result` the part of `window` inside all of `halves`, but for one on the polygon's own plane.
  /// False if that has no area.
  bool clip(const Polygon& window, std::span<const HalfSpace> halves, Polygon& result);

 private:
  const PlaneSet& planes_;
  HalfSpace plane_ = 0;
  std::vector<int> sides_;
  std::vector<HalfSpace> cutting_;
  Polygon kept_;
};

}  // namespace tilewright::csg
