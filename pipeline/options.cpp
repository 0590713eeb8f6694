#include "pipeline/options.hpp"

namespace tilewright {

Options BuildOptions::texture_options() const {
  return {.bake_level_offset = bake_level_offset, .seed = seed, .palette = palette, .tick = tick};
}

MeshOptions BuildOptions::mesh_options() const {
  return {
      .piece = {.host = host, .height = wall_height},
      .level = {.chunk_side = chunk_side, .agent = agent, .divide_lit = target_for(engine).limits_lights}};
}

}  // namespace tilewright
