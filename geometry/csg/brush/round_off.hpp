#pragma once
#include "geometry/csg/brush/wireframe.hpp"

namespace tilewright::csg {

/// The faces of each region, on one lattice.
struct RoundedFaces {
  int steps_per_metre = kMetre;
  std::vector<std::vector<PlanarFace>> of_region;
};

/// Welds and triangulates the wireframes of regions that stand side by side, so that they meet without a
/// crack.
///
/// This is the one place where anything is rounded. The lattice is as fine as floats are at the farthest
/// corner, and no finer than 2^-20 m, so a float holds every vertex exactly. Rounding only ever merges
/// vertices, which keeps a surface closed, and what it flattens is taken out.
/// `reach` is the largest coordinate on the grid of anything else that must fit the lattice.
RoundedFaces round_off(std::vector<Wireframe> wireframes, double reach = 0);

}  // namespace tilewright::csg
