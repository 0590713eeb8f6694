#include "compiler/footprint.hpp"

#include <algorithm>

#include "compiler/document/block.hpp"
#include "compiler/formats/graph.hpp"
#include "compiler/formats/stack.hpp"

namespace tilewright {
namespace {

std::array<double, 2> with_square_texels(std::array<int, 2> size) {
  const double shorter = std::max(1, std::ranges::min(size));
  return {std::max(1.0, size[0] / shorter), std::max(1.0, size[1] / shorter)};
}

}  // namespace

Footprint footprint_of(const Asset& asset) {
  switch (asset.kind()) {
    case AssetKind::Tile: {
      const auto& metres = asset.root()->get(key::tile::kCoverage);
      return {{metres[0], metres[1]}, asset.root()->get(key::kWrap)};
    }
    case AssetKind::Material: return {.wrap = asset.root()->get(key::kWrap)};
    case AssetKind::Texture:
      return {with_square_texels(asset.stack()->frame_size()),
              asset.stack()->tiling ? ir::Wrap::Repeat : ir::Wrap::Clamp};
    case AssetKind::Graph: return {with_square_texels(asset.graph()->size), asset.graph()->wrap};
    case AssetKind::Sdf:
    case AssetKind::Map:
    case AssetKind::TerrainMap: break;
  }
  return {.wrap = ir::Wrap::Clamp};
}

}  // namespace tilewright
