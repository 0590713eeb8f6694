#include <algorithm>

#include "compiler/channels/neighbourhood.hpp"
#include "compiler/recipe/lower.hpp"
#include "compiler/recipe/surface.hpp"

namespace tilewright {
namespace {

constexpr double kDepth = 0.05;

SurfaceValues surface_of(RecipeLowerer& lowerer, const Context& context) {
  const Block* surface = lowerer.root().child(BlockKind::Surface);
  return surface != nullptr ? lower_surface(lowerer, *surface, context)
                            : SurfaceValues::plain(Colour::grey(lowerer.number(0)));
}

}  // namespace

std::string display_name(const Block& root) {
  if (root[key::kName].given || root.name.empty()) return root.get(key::kName);
  std::string name = root.name;
  std::ranges::replace(name, '_', ' ');
  return name;
}

SurfaceValues lower_material_at(const Block& material, const Unit& at, RecipeLowerer& host,
                                std::array<double, 2> metres) {
  RecipeLowerer lowerer(material, host.job(), host.environment(), host.canvas(), metres,
                        host.pixels_per_metre());
  const ir::Point uv = wrapped(at.local, lowerer.wrap());
  const SurfaceValues finish = surface_of(lowerer, lowerer.memo().with_id(lowerer.memo().fresh(uv), at.id));
  lowerer.check_unused();
  return finish;
}

Channels material_channels(const Block& material, Job& job, const Environment& environment,
                           const ir::Canvas& canvas) {
  RecipeLowerer lowerer(material, job, environment, canvas, {1, 1});
  const Context start = lowerer.memo().with_id(lowerer.start(), lowerer.no_id());
  const SurfaceValues finish = surface_of(lowerer, start);
  Channels channels = channels_of(finish);
  if (const Block* surface = material.child(BlockKind::Surface);
      surface != nullptr && (*surface)[key::surface::kNormal].given) {
    channels.normal = normal_of(canvas, canvas.plane(finish.detail * kDepth),
                                {1.0 / canvas.width(), 1.0 / canvas.height()});
  }
  if (const Block* output = material.child(BlockKind::Output)) {
    const Context inside = lowerer.enter((*output)[key::kSpace], start);
    if ((*output)[key::surface::kColor].given) {
      const Colour shown = lowerer.colour((*output)[key::surface::kColor].term, inside);
      channels.picture = finish.strict ? nearest(shown, lowerer.palette()) : shown;
    } else {
      channels.picture = Colour::grey(lowerer.scalar((*output)[key::output::kValue], inside));
    }
  }
  if (const std::optional<Colour> shown = lower_shown_field(lowerer, start)) channels.picture = shown;
  lowerer.check_unused();
  return channels;
}

Lowered lower_material(const Block& material, Job& job) {
  job.result.info.name = display_name(material);
  job.result.info.depth = kDepth;
  const Field& size = material[key::root::kSize];
  const ir::Canvas canvas = job.canvas(size.numbers[0], size.numbers[1], material.get(key::kWrap),
                                       material.where(key::root::kSize));
  return {canvas,
          material_channels(material, job, {job.options.palette}, canvas),
          {size.integer(0), size.integer(1)},
          material.get(key::kSeed)};
}

}  // namespace tilewright
