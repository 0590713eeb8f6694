#include "compiler/world/tile_spec.hpp"

#include "compiler/world/located.hpp"

#include <algorithm>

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

bool is_bare_fixture(const Asset& asset) {
  constexpr std::array kGivesLook{BlockKind::Output,      BlockKind::Noise,    BlockKind::Height,
                                  BlockKind::Pattern,     BlockKind::Colorize, BlockKind::Surface,
                                  BlockKind::MaterialMap, BlockKind::Layer};
  return is_fixture(asset) && !asset.root()->mentions(key::tile::kMaterial) &&
         std::ranges::none_of(kGivesLook,
                              [&](BlockKind kind) { return asset.root()->child(kind) != nullptr; });
}

int variant_count(const Asset& asset) {
  return asset.kind() == AssetKind::Tile && asset.variant == 0 ? asset.root()->get(key::tile::kVariants) : 1;
}

}  // namespace tilewright
