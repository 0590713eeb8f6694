#include "pipeline/options.hpp"

#include <fmt/format.h>

namespace tilewright {
namespace {

template <class T>
void check_option(std::string_view name, T value, OptionLimits<T> limits) {
  if (value >= limits.least && value <= limits.most) return;
  throw Error(fmt::format("the option '{}' is {}, but must be from {} to {}", name, value, limits.least,
                          limits.most));
}

}  // namespace

void BuildOptions::check() const {
  check_option("wall_height", wall_height, kWallHeightLimits);
  check_option("relief", relief, {0, kMostRelief});
  check_option("chunk_side", chunk_side, kChunkSideLimits);
  if (seeds && ((*seeds)[0] > (*seeds)[1] || (*seeds)[1] - (*seeds)[0] >= kMostSeeds))
    throw Error("the option 'seeds' must rise, over at most 1,000 numbers");
  check_option("agent.radius", agent.radius, kAgentRadiusLimits);
  check_option("agent.height", agent.height, kAgentHeightLimits);
  check_option("agent.climb", agent.climb, kAgentClimbLimits);
}

Options BuildOptions::texture_options() const {
  return {.bake_level_offset = bake_level_offset, .seed = seed, .palette = palette, .tick = tick};
}

ImageFormat BuildOptions::image_format() const {
  if (!webp || mesh_format == MeshFormat::Obj) return ImageFormat::Png;
  return nearest ? ImageFormat::ExactWebp : ImageFormat::Webp;
}

MeshOptions BuildOptions::mesh_options() const {
  return {
      .piece = {.host = host, .height = wall_height},
      .level = {.chunk_side = chunk_side, .agent = agent, .divide_lit = target_for(engine).limits_lights}};
}

}  // namespace tilewright
