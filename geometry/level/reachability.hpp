#pragma once
#include "geometry/level/survey.hpp"

namespace tilewright {

/// The islands of a level's navigation mesh, and which of them the player starts on.
struct Reachability {
  static constexpr int kOffMesh = -1;

  std::vector<int> triangle_islands;  ///< As `NavGraph::islands` gives them.
  std::vector<int> entity_islands;    ///< The one that each stands on, or `kOffMesh`.
  std::optional<std::size_t> start;   ///< The first entity that must be reachable and is on the mesh.
  int home = 0;                       ///< The start's island, or else the largest.
};

/// Requires: the survey is of this layout.
Reachability reachability_of(const LevelLayout& layout, const Survey& survey);

/// The centroid of a triangle of the navigation mesh, to a micrometre.
Vector3 centroid_of(const nav::Corners& corners);

}  // namespace tilewright
