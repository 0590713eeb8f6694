#include <algorithm>

#include "compiler/channels/neighbourhood.hpp"
#include "compiler/recipe/finish.hpp"
#include "compiler/recipe/lower.hpp"

namespace tilewright {
namespace {

using ir::Value;

Value final_height(Fields& fields) {
  const Block& tile = fields.root();
  if (const Block* output = tile.child("Output")) {
    return sat(fields.scalar((*output)["height"], fields.enter((*output)["space"], fields.start())));
  }
  for (auto child = tile.children.rbegin(); child != tile.children.rend(); ++child) {
    const Block& block = **child;
    if (block.is("Colorize")) return sat(fields.scalar(block["source"], fields.start()));
    if (block.is("Noise") || block.is("Pattern") || block.is("Height")) return sat(fields.named(block, fields.start(), block.span));
  }
  return fields.number(0);
}

Finish finish_of(Fields& fields, Value height) {
  if (const std::optional<Finish> materials = lower_material_map(fields)) return *materials;
  const Block* colorize = fields.root().child("Colorize");
  return Finish::plain(colorize != nullptr ? lower_colorize(fields, *colorize, height) : Colour::grey(height));
}

/// Relief is in metres, so normals and occlusion look the same at every resolution.
void add_relief(Channels& channels, Fields& fields, Value relief) {
  constexpr double kReach = 3;  // depths; a joint's far wall is rarely more distant
  constexpr int kDirections = 8;
  const Block* given = fields.root().child("Output");
  const Block defaults{.spec = schema::tile().child("Output")};
  const Block& output = given != nullptr ? *given : defaults;
  const ir::Canvas& canvas = fields.canvas();
  const double depth = fields.job().result.info.depth = output["depth"].number();
  const PixelSize pixel{fields.coverage()[0] / canvas.width(), fields.coverage()[1] / canvas.height()};
  const Value plane = canvas.plane(relief * depth);
  channels.normal = normal_of(canvas, plane, pixel);
  if (const double strength = output["occlusion"].number(); strength > 0) {
    channels.occlusion = 1 - mean_horizon(canvas, plane, pixel, kReach * depth, kDirections) * strength;
  }
}

}  // namespace

Lowered lower_tile(const Block& tile, Job& job) {
  const auto& size = tile["size"].numbers;
  const auto& coverage = tile["coverage"].numbers;
  TextureInfo& info = job.result.info;
  info.name = display_name(tile);
  info.coverage = {tile["coverage"].integer(0), tile["coverage"].integer(1)};
  if (const Block* animation = tile.child("Animation")) {
    info.frames = (*animation)["frames"].integer();
    info.fps = (*animation)["fps"].number();
    info.looping = (*animation)["looping"].flag();
  }
  const std::array authored{size[0] * coverage[0], size[1] * coverage[1]};
  const ir::Canvas canvas = job.canvas(authored[0], authored[1], wrap_of(tile["wrap"]),
                                       tile.where(tile.mentions("size") ? "size" : "coverage"), tile["pixelate"].integer());
  Fields fields(tile, job, canvas, {coverage[0], coverage[1]});
  const Value height = final_height(fields);
  const Finish finish = finish_of(fields, height);
  Channels channels = channels_of(finish);
  channels.height = height;
  add_relief(channels, fields, height + finish.detail);
  channels.picture = lower_shown_field(fields, fields.start());
  fields.check_unused();
  return {canvas, channels, {static_cast<int>(std::min(authored[0], 1e9)), static_cast<int>(std::min(authored[1], 1e9))}, tile["seed"].seed, info.frames};
}

}  // namespace tilewright
