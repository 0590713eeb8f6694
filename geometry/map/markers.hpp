#pragma once
#include "geometry/map/site_reader.hpp"

namespace tilewright {

struct MarkerSite {
  int storey;
  const Sited<MarkerSpec>* site;
};

/// One of the class `start` comes first, then Symbols' plain markers, then the Markers as `map` and its bases
/// declare them, and then those of Tiled's objects and of Rooms.
std::vector<MarkerSite> markers_in_order(const MapSpec& map, std::span<const StoreyCanvas* const> storeys);

/// Nothing if its `when` is 0. `open` is its storey's default.
std::optional<Entity> entity_at(const Sited<MarkerSpec>& site, int storey, const CellType& open,
                                const Storeys& storeys, SiteReader& reader);

}  // namespace tilewright
