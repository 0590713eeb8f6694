#pragma once
#include "compiler/document/formulas.hpp"

namespace tilewright {

/// A Tile's attachments, and those of its lights and particles that exist in this placement.
Effects read_effects(const Block& tile, Formulas& formulas);

/// Of length 1, unless it has none.
Vector3 normalised(Vector3 v);

}  // namespace tilewright
