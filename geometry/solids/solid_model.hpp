#pragma once
#include "compiler/world/solid_spec.hpp"
#include "geometry/csg/brush/solid.hpp"
#include "geometry/mesh/chart.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

/// One member of a Tile's Geometry as exact brushes, in the Tile's local basis. All its placements share it.
struct SolidModel {
  csg::Solid solid;  ///< A brush's tag is its place in `finishes`.
  std::vector<Finish> finishes;
  std::vector<Chart> charts;
};

/// A Sheet, which is outside the CSG.
struct SheetModel {
  std::array<Eigen::Vector3d, 4> corners;  ///< In order round it.
  std::optional<Chart> chart;              ///< If the image fits it.
};

}  // namespace tilewright
