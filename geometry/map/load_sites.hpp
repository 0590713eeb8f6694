#pragma once
#include "geometry/map/canvas.hpp"
#include "geometry/map/site_reader.hpp"

namespace tilewright {

/// The cells and the Places that bring tiles to a Map, for a sample of its load. The Places that read
/// `Cell.distance` are among them only `with_distances`.
LevelLoad::Sites load_sites(const Storeys& storeys, std::span<const StoreyCanvas* const> canvases, Kit& kit,
                            SiteReader& reader, bool with_distances);

}  // namespace tilewright
