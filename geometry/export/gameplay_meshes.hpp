#pragma once
#include "geometry/level/model.hpp"

namespace tilewright {

/// The triangles of a navigation mesh that one gate blocks, or that none does.
struct NavigationPiece {
  const Part* gate = nullptr;
  WeldedMesh mesh;
};

/// What no gate blocks comes first, even if that is nothing.
std::vector<NavigationPiece> navigation_pieces(const Model& level);

}  // namespace tilewright
