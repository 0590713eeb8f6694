#pragma once
#include "geometry/blueprint.hpp"

namespace tilewright::app::studio {

/// Solids by themselves, where they stand.
struct Outline {
  Model adds;
  Model cuts;
};

/// Those of the first of these lines of `source` on which a solid or a Place starts, in its first placements.
/// Requires: the blueprint has no errors.
Outline outline_of(Blueprint& blueprint, const Source& source, std::span<const int> lines);

}  // namespace tilewright::app::studio
