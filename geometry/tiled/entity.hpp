#pragma once
#include "geometry/tiled/layout.hpp"

namespace tilewright::tiled {

/// An object with a `place` property is a Place, whose other properties are its Set. Any other is a Marker.
/// `cell` is the metres of each cell, and `height` that of a trigger.
std::variant<PlaceSpec, MarkerSpec> entity_of(const Object& object, int cell, double height,
                                              Diagnostics& diagnostics);

}  // namespace tilewright::tiled
