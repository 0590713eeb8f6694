#include <algorithm>

#include "compiler/channels/neighbourhood.hpp"
#include "compiler/channels/picture.hpp"
#include "compiler/recipe/finish.hpp"
#include "compiler/recipe/lower.hpp"
#include "compiler/stack/paint.hpp"

namespace tilewright {
namespace {

using ir::Value;

Finish surface_of(Fields& fields, const Context& context) {
  const Block* surface = fields.root().child("Surface");
  return surface != nullptr ? lower_surface(fields, *surface, context) : Finish::plain(Colour::grey(fields.number(0)));
}

/// `mapping` is the MaterialMap or Layer that says where the Material lies, if there is one.
Finish lower_layer(Fields& tile, const Field& alias, const Block* mapping) {
  Job& job = tile.job();
  if (mapping != nullptr) job.result.info.layers.push_back(alias.text);
  const auto asset = alias.given ? job.project.resolve(alias.text, alias.span, Wanted::Material, job.result) : std::nullopt;
  Unit at{tile.no_id(), tile.start().uv};
  if (mapping != nullptr) {
    at = tile.domain((*mapping)["space"], tile.start());
    const auto& tiling = (*mapping)["tiling"].numbers;
    at.local = {at.local.x * tiling[0], at.local.y * tiling[1]};
  }
  if (!asset) return Finish::plain(Colour::grey(tile.number(0)));
  if (asset->kind == AssetKind::Material) return lower_material_at(*asset->root, at, tile);
  // A texture is baked at its own size and repeats as a picture does on a mesh.
  const std::array tiling = mapping != nullptr ? (*mapping)["tiling"].numbers : std::array<double, 3>{1, 1};
  const Picture picture(lower_stack_frame(*asset, 0, job), true, true, asset->stack->repeats() ? ir::Wrap::Repeat : ir::Wrap::Clamp,
                        {tile.canvas().width() / tiling[0], tile.canvas().height() / tiling[1]});
  return Finish::plain(picture.at({fract(at.local.x), fract(at.local.y)}));
}

}  // namespace

std::string display_name(const Block& root) {
  if (root["name"].given || root.name.empty()) return root["name"].text;
  std::string name = root.name;
  std::ranges::replace(name, '_', ' ');
  return name;
}

Finish lower_material_at(const Block& material, const Unit& at, Fields& host) {
  Fields fields(material, host.job(), host.canvas(), {1, 1});
  const ir::Point uv{wrapped(at.local.x, fields.wrap()), wrapped(at.local.y, fields.wrap())};
  const Finish finish = surface_of(fields, fields.memo().with_id(fields.memo().fresh(uv), at.id));
  fields.check_unused();
  return finish;
}

std::optional<Finish> lower_material_map(Fields& tile) {
  const Block* map = tile.root().child("MaterialMap");
  if (map == nullptr) {
    return tile.root()["material"].given ? std::optional(lower_layer(tile, tile.root()["material"], nullptr)) : std::nullopt;
  }
  const std::optional<int> omitted = tile.job().options.omit_layer;
  Finish finish = lower_layer(tile, (*map)["base"], map);
  if (omitted == 0) finish = Finish::plain(Colour::grey(tile.number(0)));
  const std::vector<const Block*> layers = map->all("Layer");
  for (int number = 1; const Block* layer : layers) {
    if (omitted == number++) continue;
    const Value mask = sat(tile.scalar((*layer)["mask"], tile.start()));
    finish = mix(finish, lower_layer(tile, (*layer)["material"], layer), mask);
  }
  if (finish.strict && !layers.empty()) finish.colour = nearest(finish.colour, tile.job().options.palette);
  return finish;
}

Lowered lower_material(const Block& material, Job& job) {
  constexpr int kSide = 128;
  constexpr double kDepth = 0.05;
  job.result.info.name = display_name(material);
  job.result.info.depth = kDepth;
  const ir::Canvas canvas = job.canvas(kSide, kSide, wrap_of(material["wrap"]), material.span);
  Fields fields(material, job, canvas, {1, 1});
  const Context start = fields.memo().with_id(fields.start(), fields.no_id());
  const Finish finish = surface_of(fields, start);
  Channels channels = channels_of(finish);
  if (finish.detail.constant() != 0.0F) {
    channels.normal = normal_of(canvas, canvas.plane(finish.detail * kDepth), {1.0 / canvas.width(), 1.0 / canvas.height()});
  }
  if (const Block* output = material.child("Output")) {
    const Context inside = fields.enter((*output)["space"], start);
    if ((*output)["color"].given) {
      const Colour shown = fields.colour((*output)["color"].term, inside);
      channels.picture = finish.strict ? nearest(shown, job.options.palette) : shown;
    } else {
      channels.picture = Colour::grey(fields.scalar((*output)["value"], inside));
    }
  }
  if (const std::optional<Colour> shown = lower_shown_field(fields, start)) channels.picture = shown;
  fields.check_unused();
  return {canvas, channels, {kSide, kSide}, material["seed"].seed};
}

}  // namespace tilewright
