#pragma once
#include "geometry/nav/ground.hpp"
#include "geometry/nav/quads.hpp"
#include "geometry/nav/zone.hpp"

namespace tilewright::nav {

struct NavMesh {
  WeldedMesh mesh;         ///< X and Z are multiples of 5 cm, and neighbours share whole edges.
  std::vector<int> zones;  ///< For each triangle, the first zone that blocks it, or `kNoZone`.
};

inline constexpr double kMaxQuads = 6e6;

/// Throws `Error` past that limit.
void check_quads(double count);

/// Where the agent's centre can stand. Throws `Error` past the limit.
std::vector<Quad> find_quads(const Ground& ground, std::span<const Zone> zones = {});

/// The same as a mesh.
NavMesh build_navigation(const Ground& ground, std::span<const Zone> zones = {});

}  // namespace tilewright::nav
