#pragma once
#include "compiler/world/read_geometry.hpp"
#include "geometry/blueprint.hpp"

namespace tilewright::app::studio {

/// The tiles of a level or a piece, with their solids as they are written. A kit keeps only what those came
/// to.
class WrittenSolids {
 public:
  /// Requires: it has no errors.
  explicit WrittenSolids(Blueprint& blueprint);

  [[nodiscard]] std::span<const PlacedTile> tiles() const { return tiles_; }
  /// A tile's Geometry as it is at its place.
  const GroupForm& geometry_of(const PlacedTile& placed);
  /// From that to the tile's local basis.
  [[nodiscard]] Eigen::Affine3d turn_of(const PlacedTile& placed) const {
    return kit_.source_of(*placed.tile).turn_on(placed.placement.extent);
  }
  /// What their surfaces stand for.
  [[nodiscard]] const NamedAssets& named() const { return named_; }

 private:
  Kit& kit_;
  NamedAssets named_;
  std::vector<PlacedTile> tiles_;
  std::map<const TileModel*, GroupForm> read_;
};

}  // namespace tilewright::app::studio
