#include <algorithm>

#include "compiler/channels/neighbourhood.hpp"
#include "compiler/recipe/finish.hpp"
#include "compiler/recipe/lower.hpp"

namespace tilewright {
namespace {

constexpr double kDepth = 0.05;

Finish surface_of(Fields& fields, const Context& context) {
  const Block* surface = fields.root().child("Surface");
  return surface != nullptr ? lower_surface(fields, *surface, context)
                            : Finish::plain(Colour::grey(fields.number(0)));
}

}  // namespace

std::string display_name(const Block& root) {
  if (root["name"].given || root.name.empty()) return root["name"].text;
  std::string name = root.name;
  std::ranges::replace(name, '_', ' ');
  return name;
}

Finish lower_material_at(const Block& material, const Unit& at, Fields& host, std::array<double, 2> metres) {
  Fields fields(material, host.job(), host.canvas(), metres, host.pixels_per_metre());
  const ir::Point uv{wrapped(at.local.x, fields.wrap()), wrapped(at.local.y, fields.wrap())};
  const Finish finish = surface_of(fields, fields.memo().with_id(fields.memo().fresh(uv), at.id));
  fields.check_unused();
  return finish;
}

Channels material_channels(const Block& material, Job& job, const ir::Canvas& canvas) {
  Fields fields(material, job, canvas, {1, 1});
  const Context start = fields.memo().with_id(fields.start(), fields.no_id());
  const Finish finish = surface_of(fields, start);
  Channels channels = channels_of(finish);
  if (const Block* surface = material.child("Surface"); surface != nullptr && (*surface)["normal"].given) {
    channels.normal = normal_of(canvas, canvas.plane(finish.detail * kDepth),
                                {1.0 / canvas.width(), 1.0 / canvas.height()});
  }
  if (const Block* output = material.child("Output")) {
    const Context inside = fields.enter((*output)["space"], start);
    if ((*output)["color"].given) {
      const Colour shown = fields.colour((*output)["color"].term, inside);
      channels.picture = finish.strict ? nearest(shown, job.use_palette()) : shown;
    } else {
      channels.picture = Colour::grey(fields.scalar((*output)["value"], inside));
    }
  }
  if (const std::optional<Colour> shown = lower_shown_field(fields, start)) channels.picture = shown;
  fields.check_unused();
  return channels;
}

Lowered lower_material(const Block& material, Job& job) {
  job.result.info.name = display_name(material);
  job.result.info.depth = kDepth;
  const Field& size = material["size"];
  const ir::Canvas canvas =
      job.canvas(size.numbers[0], size.numbers[1], wrap_of(material["wrap"]), material.where("size"));
  return {canvas,
          material_channels(material, job, canvas),
          {size.integer(0), size.integer(1)},
          material["seed"].seed};
}

}  // namespace tilewright
