#pragma once
#include "geometry/nav/footings.hpp"

namespace tilewright::nav {

/// A rectangle of the lattice, with a height at each corner.
struct Quad {
  std::array<int, 2> x;
  std::array<int, 2> z;
  std::array<float, 4> heights;  ///< Bit 0 of the index is the far X, and bit 1 the far Z.
  int zone;
};

/// Covers the kept footings with few quads. Level ground stays level, and a flight of stairs becomes one
/// slope.
std::vector<Quad> merge_footings(const Footings& footings);

}  // namespace tilewright::nav
