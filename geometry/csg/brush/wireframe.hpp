#pragma once
#include <span>

#include "geometry/csg/exact/plane_set.hpp"
#include "geometry/csg/patch.hpp"

namespace tilewright::csg {

/// The boundary within one region, still exact: each face is the edges round it.
struct Wireframe {
  /// The face is on its left, seen from the air.
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    HalfSpace bound;  ///< Its plane holds the edge, and beside the edge the face is inside it.
  };

  struct Face {
    Label label;
    ChartRef chart;
    HalfSpace plane;          ///< The solid is inside it.
    std::vector<Edge> edges;  ///< In any order. They close, but one point may have several numbers.
  };

  Box region;
  PlaneSet planes;
  std::vector<Corner> corners;
  std::vector<Face> faces;

  void add(const Patch& patch);

  /// The parts of a face between planes, where each of `cuts` lies outside the one before it. A part is cut
  /// wherever its neighbour is, so that the edges between two cancel if they are joined again.
  std::vector<Face> divided(Face face, std::span<const Plane> cuts);
};

}  // namespace tilewright::csg
