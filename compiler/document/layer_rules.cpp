// What must hold between a root's Surface, its materials and its Layers.
#include "compiler/document/check.hpp"
#include "compiler/schema/keys.hpp"

#include <algorithm>

namespace tilewright {
namespace {

void check_layer(const Block& layer, Diagnostics& diagnostics) {
  const Block* surface = layer.child(BlockKind::Surface);
  if (surface != nullptr && (layer.mentions(key::layer::kMaterial) || layer.mentions(key::kTiling)))
    diagnostics.report(Code::Conflict, surface->span,
                       "a Layer with a Surface of its own has no 'material' or 'tiling'");
  if (layer.damaged) return;
  if (!layer.mentions(key::layer::kMask) && !layer.mentions(key::layer::kRegion))
    diagnostics.report(Code::Missing, layer.span, "Layer needs 'mask'");
  if (surface == nullptr && !layer.mentions(key::layer::kMaterial) && !layer.mentions(key::layer::kHeight))
    diagnostics.report(Code::Missing, layer.span, "Layer needs 'material', a Surface or a 'height'");
}

}  // namespace

void check_layer_rules(const Block& root, Diagnostics& diagnostics) {
  const bool is_coating = root.is(BlockKind::Tile) && has_coating_height(root);
  if (const Block* surface = root.child(BlockKind::Surface);
      surface != nullptr && !surface->damaged && !surface->mentions(key::surface::kColor) && !is_coating)
    diagnostics.report(Code::Missing, surface->span, "Surface needs 'color'");
  if (!root.is(BlockKind::Tile)) return;

  const auto has_region = [](const Block* layer) { return layer->mentions(key::layer::kRegion); };
  if (const Block* output = root.child(BlockKind::Output); output != nullptr && !output->damaged &&
                                                           !output->mentions(key::output::kHeight) &&
                                                           std::ranges::none_of(layers_of(root), has_region))
    diagnostics.report(Code::Missing, output->span, "Output needs 'height'");

  bool has_base = root.mentions(key::tile::kMaterial);
  for (const BlockKind kind : {BlockKind::MaterialMap, BlockKind::Surface}) {
    const Block* base = root.child(kind);
    if (base == nullptr) continue;
    if (has_base)
      diagnostics.report(Code::Conflict, base->span,
                         "a Tile has one of 'material', a MaterialMap and a Surface");
    has_base = true;
  }
  for (const Block* layer : layers_of(root)) {
    has_base = has_base || is_coating || has_region(layer);
    if (!has_base && !root.damaged)
      diagnostics.report(Code::Missing, layer->span,
                         "a Layer needs something under it: 'material', a MaterialMap or a Surface");
    check_layer(*layer, diagnostics);
  }
}

}  // namespace tilewright
