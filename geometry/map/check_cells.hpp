#pragma once
#include "geometry/map/canvas.hpp"

namespace tilewright {

/// Reports what a storey's cells cannot show: a hole over rock, a floor in the air of the storey below, a
/// Fixture without its host, and more of `lights` than a mesh may have. Each is reported once, at its first
/// cell.
void check_cells(const Storeys& storeys, int storey, const StoreyCanvas& canvas,
                 std::span<const Light> lights, Diagnostics& diagnostics);

}  // namespace tilewright
