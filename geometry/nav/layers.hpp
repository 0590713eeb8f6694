#pragma once
#include "geometry/nav/ground.hpp"

namespace tilewright::nav {

/// A run of heights in one square that a standing agent may fill. No step leads from one layer to another
/// there, so each is worked on alone, and a storey costs the same however many there are.
struct Layer {
  double low;
  double high;
  std::vector<const Facet*> touched;  ///< Those that reach into it.
  std::vector<const Facet*> lids;     ///< Those that are not upright, up to the top of the next layer.
};

/// From the lowest.
std::vector<Layer> layers_of(std::span<const Facet> facets, const Agent& agent);

}  // namespace tilewright::nav
