#include "compiler/footprint.hpp"

#include <algorithm>

#include "compiler/graph/graph.hpp"
#include "compiler/recipe/fields.hpp"
#include "compiler/stack/stack.hpp"

namespace tilewright {
namespace {

std::array<double, 2> with_square_texels(std::array<int, 2> size) {
  const double shorter = std::max(1, std::ranges::min(size));
  return {std::max(1.0, size[0] / shorter), std::max(1.0, size[1] / shorter)};
}

}  // namespace

Footprint footprint_of(const Asset& asset) {
  switch (asset.kind) {
    case AssetKind::Tile: {
      const auto& metres = (*asset.root)["coverage"].numbers;
      return {{metres[0], metres[1]}, wrap_of((*asset.root)["wrap"])};
    }
    case AssetKind::Material: return {.wrap = wrap_of((*asset.root)["wrap"])};
    case AssetKind::Texture:
      return {with_square_texels(asset.stack->frame_size()),
              asset.stack->tiling ? ir::Wrap::Repeat : ir::Wrap::Clamp};
    case AssetKind::Graph:
      return {with_square_texels(asset.graph->size), wrap_of({.text = asset.graph->wrap})};
    case AssetKind::Sdf:
    case AssetKind::Map:
    case AssetKind::TerrainMap: break;
  }
  return {.wrap = ir::Wrap::Clamp};
}

}  // namespace tilewright
