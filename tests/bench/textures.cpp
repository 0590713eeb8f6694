#include "tests/bench/bench.hpp"

namespace tilewright::bench {

void tiles() {
  write("bench-wall.recipe", R"(Tile
  size = I2(256, 256)
  coverage = I2(4, 4)
  Noise Chips
    type = Gradient
    key = Id
    octaves = 4
  Pattern Wall
    Bricks
      columns = 6
      rotation = Random(Id, -2, 2)
      perturb = Chips
      bevel = 0.3
  MaterialMap
    base = bench-stone
    Layer
      material = bench-stone
      space = Wall.local
      mask = Wall.height
)");
  write("bench-stone.recipe", R"(Material stone
  Noise Grain
    type = Gradient
    key = Id
    octaves = 5
  Surface
    color = Mix(Charcoal, LightGray, Grain)
    roughness = Grain
    metallic = Grain
    emission = Grain
    normal = Grain
)");
  const Cost small = cost_of("tilewright build bench-wall.recipe -o out", 7);
  const Cost large = cost_of("tilewright build bench-wall.recipe -o out --scale 4");
  fmt::print("  five maps and a GLB at 1024 x 1024: {:.0f} ms, {:.0f} MiB\n", small.milliseconds, small.mebibytes);
  fmt::print("  at 4096 x 4096: {:.0f} ms, {:.0f} MiB; {:.2f}x the time for each pixel\n", large.milliseconds, large.mebibytes,
             large.milliseconds / 16 / small.milliseconds);
}

}  // namespace tilewright::bench
