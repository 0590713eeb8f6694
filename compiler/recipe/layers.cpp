// A Tile's materials: its own Surface, one Material, or layers of them.
#include "compiler/channels/picture.hpp"
#include "compiler/project/configure.hpp"
#include "compiler/recipe/surface.hpp"
#include "compiler/stack/paint.hpp"

namespace tilewright {
namespace {

using ir::Value;

SurfaceValues black(const RecipeLowerer& lowerer) {
  return SurfaceValues::plain(Colour::grey(lowerer.number(0)));
}

/// `mapping` is the MaterialMap or Layer that says where the Material lies.
SurfaceValues lower_mapped(RecipeLowerer& lowerer, const Asset& tile, const Field& alias,
                           const Block& mapping) {
  Job& job = lowerer.job();
  if (!alias.given) return black(lowerer);
  std::optional<Asset> asset = inner_material(tile, alias.text);
  if (!asset) asset = job.project.resolve(alias.text, alias.span, Wanted::Material, job.result);
  if (!asset) return black(lowerer);
  if (const Block* set = mapping.child(BlockKind::Set))
    asset = configured(*asset, set->settings, job.diagnostics());

  const auto& tiling = mapping.get(key::kTiling);
  Unit at = lowerer.domain(mapping[key::kSpace], lowerer.start());
  at.local = {at.local.x * tiling[0], at.local.y * tiling[1]};
  const std::array space = lowerer.metres(mapping[key::kSpace]);
  const std::array metres{space[0] / tiling[0], space[1] / tiling[1]};
  if (asset->kind() == AssetKind::Material) return lower_material_at(*asset->root(), at, lowerer, metres);
  // A texture is baked at its own size and repeats as a picture does on a mesh.
  const std::array density = lowerer.pixels_per_metre();
  const Picture picture(lower_stack_frame(*asset, 0, job), true, true,
                        asset->stack()->repeats() ? ir::Wrap::Repeat : ir::Wrap::Clamp,
                        {metres[0] * density[0], metres[1] * density[1]});
  return SurfaceValues::plain(picture.at({fract(at.local.x), fract(at.local.y)}));
}

Value mask_of(RecipeLowerer& lowerer, const Block& layer) {
  const Value mask = sat(lowerer.scalar(layer[key::layer::kMask], lowerer.start()));
  if (layer.get(key::layer::kBlend) != LayerBlend::Height) return mask;
  // The mask is a level that rises through the relief: none at 0, all of it at 1.
  const double softness = layer.get(key::layer::kSoftness);
  return ease(
      sat((mask * (1 + softness) - lowerer.final_height(lowerer.start(), layer.where(key::layer::kBlend))) /
          softness));
}

std::optional<SurfaceValues> lower_base(RecipeLowerer& lowerer, const Asset& tile) {
  static const Block kWhole{.spec = &schema::material_map()};
  const Block& root = *tile.root();
  if (const Block* map = root.child(BlockKind::MaterialMap))
    return lower_mapped(lowerer, tile, (*map)[key::material_map::kBase], *map);
  if (const Block* surface = root.child(BlockKind::Surface))
    return lower_surface(lowerer, *surface, lowerer.start());
  if (!root[key::tile::kMaterial].given) return std::nullopt;
  return lower_mapped(lowerer, tile, root[key::tile::kMaterial], kWhole);
}

}  // namespace

std::vector<std::string> layer_names(const Block& tile) {
  std::vector<std::string> names;
  if (const Block* map = tile.child(BlockKind::MaterialMap)) {
    names.push_back(map->get(key::material_map::kBase));
  } else if (tile.child(BlockKind::Surface) != nullptr) {
    names.emplace_back("Surface");
  } else if (tile[key::tile::kMaterial].given) {
    names.push_back(tile.get(key::tile::kMaterial));
  }
  for (const Block* layer : layers_of(tile)) {
    const bool has_surface = layer->child(BlockKind::Surface) != nullptr;
    names.push_back(has_surface ? "Surface " + std::to_string(names.size())
                                : layer->get(key::layer::kMaterial));
  }
  return names;
}

std::optional<SurfaceValues> lower_materials(RecipeLowerer& lowerer, const Asset& tile) {
  std::optional<SurfaceValues> finish = lower_base(lowerer, tile);
  Job& job = lowerer.job();
  const std::vector<const Block*> layers = layers_of(*tile.root());
  if (!finish) return finish;
  if (job.options.omit_layer == 0) finish = black(lowerer);
  for (int number = 1; const Block* layer : layers) {
    const Block* surface = layer->child(BlockKind::Surface);

    if (job.options.omit_layer == number++) continue;
    const Value mask = mask_of(lowerer, *layer);
    finish =
        layered(*finish,
                surface != nullptr
                    ? lower_surface(lowerer, *surface, lowerer.enter((*layer)[key::kSpace], lowerer.start()))
                    : lower_mapped(lowerer, tile, (*layer)[key::layer::kMaterial], *layer),
                mask);
  }
  if (finish->strict && !layers.empty()) finish->colour = nearest(finish->colour, lowerer.palette());
  return finish;
}

}  // namespace tilewright
