#include "app/studio/written_solids.hpp"

#include "geometry/map/map_level.hpp"
#include "pipeline/pictures/preview.hpp"

namespace tilewright::app::studio {

WrittenSolids::WrittenSolids(Blueprint& blueprint) : kit_(blueprint.kit()), named_(kit_.project()) {
  if (const MapLevel* level = blueprint.level()) {
    tiles_ = level->layout()->tiles;
    return;
  }
  const PieceOptions piece = staged_piece(blueprint, PreviewOptions().piece);
  for (const Placement& placement : placements_in(host_of(*blueprint.tile(), piece), piece))
    tiles_.push_back({blueprint.tile(), placement});
}

const GroupForm& WrittenSolids::geometry_of(const PlacedTile& placed) {
  const auto [entry, added] = read_.try_emplace(&placed.placement.fitted(*placed.tile));
  if (added) {
    const auto [asset, degrees] = kit_.source_of(*placed.tile);
    const Site site{placed.placement.extent, placed.placement.id(), kit_.seed(), degrees.has_value()};
    Report known;
    entry->second = read_geometry(*asset, site, named_, kit_.project(), known).root;
  }
  return entry->second;
}

}  // namespace tilewright::app::studio
