#pragma once
#include "geometry/level/layout.hpp"
#include "geometry/nav/nav_graph.hpp"
#include "geometry/nav/zone.hpp"

namespace tilewright {

/// How a level plays. It is known before anything is drawn, so checking a level needs no more than this.
struct Survey {
  std::vector<bool> is_left_out;  ///< For each placed tile.
  Assembly::Colliders colliders;
  std::vector<Marker> markers;  ///< For each entity.
  WeldedMesh navigation;
  std::vector<int> gates;  ///< As a `Model` has them.
};

/// It makes what the options ask for, and whatever else the optional tiles need. Throws `Error` past a limit.
Survey survey_level(const Kit& kit, const LevelLayout& layout, const LevelOptions& options);

/// The triangle that an entity's marker stands on or floats over, or `NavGraph::kNone`.
int foothold_of(const Entity& entity, const Marker& marker, const nav::NavGraph& graph);

/// The spaces, and the tiles that are not left out. Without `ceilings`, the uppermost spaces are open to the
/// sky.
Assembly assemble_level(const Kit& kit, const LevelLayout& layout, const std::vector<bool>& is_left_out,
                        bool ceilings);

// The steps of a survey.

/// Without the tiles that `survey.is_left_out`, it finds the colliders and the markers.
void find_colliders(const Kit& kit, const LevelLayout& layout, const LevelOptions& options, Survey& survey);

/// Then it finds the navigation mesh. A triangle in one of `more` has the number of Parts plus its place
/// there.
void find_navigation(const Agent& agent, Survey& survey, std::span<const nav::Zone> more = {});

}  // namespace tilewright
