#include "compiler/world/tile_spec.hpp"

#include "compiler/world/located.hpp"

namespace tilewright {
TileSpec tile_spec(const Asset& asset) {
  if (asset.kind() != AssetKind::Tile) return {};
  const Block& tile = *asset.root();
  TileSpec spec{.blocking = tile.get(key::tile::kBlocking),
                .fixture = is_fixture(asset),
                .has_geometry = tile.child(BlockKind::Geometry) != nullptr};
  if (tile[key::tile::kHost].given) spec.host = tile.get(key::tile::kHost);
  return spec;
}

bool is_fixture(const Asset& asset) {
  return asset.kind() == AssetKind::Tile &&
         asset.root()->get(key::tile::kPlacement) == TilePlacement::Fixture;
}

int variant_count(const Asset& asset) {
  return asset.kind() == AssetKind::Tile && asset.variant == 0 ? asset.root()->get(key::tile::kVariants) : 1;
}

}  // namespace tilewright
