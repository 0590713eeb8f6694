#pragma once
#include <span>
#include <vector>
#include "geometry/csg/volume.hpp"

namespace tilewright::csg {

/// A rectangle between solid and air, with the volumes that hold each side.
struct Face {
  Box area;
  Side side;
  int solid;
  int air;
};

/// The faces of all the air within `region`. Each volume overrides those before it, and space that none holds
/// is solid if `rock` is set. Regions that do not overlap never give the same face twice.
///
/// A k-d tree splits the region at box planes and drops the boxes that another hides, until what is left fits
/// a small grid. Time and memory follow the surface, not the extent. Requires: no volume has a body.
std::vector<Face> boundary(std::span<const Volume> volumes, const Box& region, bool rock);

}  // namespace tilewright::csg
