// A Tile's materials: its own Surface, one Material, or layers of them.
#include "compiler/channels/picture.hpp"
#include "compiler/project/configure.hpp"
#include "compiler/recipe/finish.hpp"
#include "compiler/stack/paint.hpp"

namespace tilewright {
namespace {

using ir::Value;

Finish black(const Fields& fields) { return Finish::plain(Colour::grey(fields.number(0))); }

/// `mapping` is the MaterialMap or Layer that says where the Material lies.
Finish lower_mapped(Fields& fields, const Asset& tile, const Field& alias, const Block& mapping) {
  Job& job = fields.job();
  if (!alias.given) return black(fields);
  std::optional<Asset> asset = inner_material(tile, alias.text);
  if (!asset) asset = job.project.resolve(alias.text, alias.span, Wanted::Material, job.result);
  if (!asset) return black(fields);
  if (const Block* set = mapping.child("Set")) asset = configured(*asset, set->settings, job.diagnostics());

  const auto& tiling = mapping["tiling"].numbers;
  Unit at = fields.domain(mapping["space"], fields.start());
  at.local = {at.local.x * tiling[0], at.local.y * tiling[1]};
  const std::array space = fields.metres(mapping["space"]);
  const std::array metres{space[0] / tiling[0], space[1] / tiling[1]};
  if (asset->kind == AssetKind::Material) return lower_material_at(*asset->root, at, fields, metres);
  // A texture is baked at its own size and repeats as a picture does on a mesh.
  const std::array density = fields.pixels_per_metre();
  const Picture picture(lower_stack_frame(*asset, 0, job), true, true,
                        asset->stack->repeats() ? ir::Wrap::Repeat : ir::Wrap::Clamp,
                        {metres[0] * density[0], metres[1] * density[1]});
  return Finish::plain(picture.at({fract(at.local.x), fract(at.local.y)}));
}

Value mask_of(Fields& fields, const Block& layer) {
  const Value mask = sat(fields.scalar(layer["mask"], fields.start()));
  if (layer["blend"].text != "Height") return mask;
  // The mask is a level that rises through the relief: none at 0, all of it at 1.
  const double softness = layer["softness"].number();
  return ease(
      sat((mask * (1 + softness) - fields.final_height(fields.start(), layer.where("blend"))) / softness));
}

std::optional<Finish> lower_base(Fields& fields, const Asset& tile) {
  static const Block kWhole{.spec = &schema::material_map()};
  const Block& root = *tile.root;
  std::vector<std::string>& names = fields.job().result.info.layers;
  names.clear();
  if (const Block* map = root.child("MaterialMap")) {
    names.push_back((*map)["base"].text);
    return lower_mapped(fields, tile, (*map)["base"], *map);
  }
  if (const Block* surface = root.child("Surface")) {
    names.emplace_back("Surface");
    return lower_surface(fields, *surface, fields.start());
  }
  if (!root["material"].given) return std::nullopt;
  names.push_back(root["material"].text);
  return lower_mapped(fields, tile, root["material"], kWhole);
}

}  // namespace

std::optional<Finish> lower_materials(Fields& fields, const Asset& tile) {
  std::optional<Finish> finish = lower_base(fields, tile);
  Job& job = fields.job();
  const std::vector<const Block*> layers = layers_of(*tile.root);
  if (!finish) return finish;
  if (job.options.omit_layer == 0) finish = black(fields);
  for (int number = 1; const Block* layer : layers) {
    const Block* surface = layer->child("Surface");
    job.result.info.layers.push_back(surface != nullptr ? "Surface " + std::to_string(number)
                                                        : (*layer)["material"].text);
    if (job.options.omit_layer == number++) continue;
    const Value mask = mask_of(fields, *layer);
    finish = layered(*finish,
                     surface != nullptr
                         ? lower_surface(fields, *surface, fields.enter((*layer)["space"], fields.start()))
                         : lower_mapped(fields, tile, (*layer)["material"], *layer),
                     mask);
  }
  if (finish->strict && !layers.empty()) finish->colour = nearest(finish->colour, job.use_palette());
  return finish;
}

}  // namespace tilewright
