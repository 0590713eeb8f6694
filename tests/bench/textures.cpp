#include "runtime/baker.hpp"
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
  const Cost small = cost_of("tilewright build bench-wall.recipe -o out --no-cache", 7);
  const Cost large = cost_of("tilewright build bench-wall.recipe -o out --no-cache --scale 4");
  fmt::print("  five maps and a GLB at 1024 x 1024: {:.0f} ms, {:.0f} MiB\n", small.milliseconds,
             small.mebibytes);
  fmt::print("  at 4096 x 4096: {:.0f} ms, {:.0f} MiB; {:.2f}x the time for each pixel\n", large.milliseconds,
             large.mebibytes, large.milliseconds / 16 / small.milliseconds);
}

void library() {
  const auto print = [](std::string_view job, const std::string& arguments, int runs) {
    const Cost ours = cost_of(fmt::format("tilewright {} 2>/dev/null", arguments), runs);
    fmt::print("  {}: {:.0f} ms, {:.0f} MiB", job, ours.milliseconds, ours.mebibytes);
    if (const char* other = std::getenv("BASELINE"))
      fmt::print("; {:.2f}x the speed of BASELINE",
                 cost_of(fmt::format("'{}' {} 2>/dev/null", other, arguments), runs).milliseconds /
                     ours.milliseconds);
    fmt::print("\n");
  };
  // The other program may not know all that today's recipes use.
  if (const char* other = std::getenv("BASELINE")) {
    std::filesystem::remove_all(scratch());
    std::filesystem::create_directories(scratch());
    cost_of(fmt::format("'{}' init .", other), 1);
  }
  print("the whole library, with no baked light",
        std::getenv("BASELINE") != nullptr ? "build . -o .out --no-cache"
                                           : "build . -o .out --no-cache --light off",
        3);
  print("the crypt wall's colour at 1024 x 1024", "render crypt/wall.recipe --root . --output .out/wall.png",
        15);
  print("the crypt wall's maps and GLB", "build crypt/wall.recipe --root . -o .wall --no-cache", 7);
}

void stacks() {
  std::string layers = R"({"type": "gradient", "from": "#102030", "to": "#a0b0c080", "angle_deg": 30})";
  for (int i = 1; i < 64; ++i) {
    layers +=
        i % 3 == 0
            ? fmt::format(
                  R"(,{{"type": "noise", "color": "#80604040", "seed": {0}, "scale": {0}, "octaves": 4}})", i)
        : i % 3 == 1
            ? fmt::format(
                  R"(,{{"type": "circle", "color": "#20c08080", "center": [{0}, {0}], "radius": 700, "blend": "screen"}})",
                  60 * i)
            : fmt::format(
                  R"(,{{"type": "stripes", "colors": ["#00000000", "#ff000020"], "width": {0}, "angle_deg": {0}}})",
                  5 * i);
  }
  write("bench-stack.vtex", R"({"veduta": "texture/1", "size": [4096, 4096], "layers": [)" + layers + "]}");
  const Cost cost = cost_of("tilewright build bench-stack.vtex -o out --no-cache");
  fmt::print("  64 layers at 4096 x 4096: {:.0f} ms, {:.0f} MiB\n", cost.milliseconds, cost.mebibytes);
}

void blurs() {
  const auto chain = [](int side, int count, int radius) {
    std::string nodes = R"({"id": "n0", "type": "noise", "scale": [64, 64]})";
    for (int i = 1; i <= count; ++i)
      nodes +=
          fmt::format(R"(,{{"id": "n{}", "type": "blur", "in": "n{}", "radius": {}}})", i, i - 1, radius);
    const std::string graph = fmt::format(
        R"({{"tilewright": "graph/1", "size": [{0}, {0}], "nodes": [{1}, {{"id": "out", "type": "output", "in": "n{2}", "usage": "height"}}]}})",
        side, nodes, count);
    return Baker(memory_reader({{"blur.tgraph", graph}})).compile("blur");
  };
  const auto time_of = [](const Compilation& compiled) { return best_of(10, [&] { bake(compiled); }); };
  const double narrow = time_of(chain(2048, 1, 4));
  const double wide = time_of(chain(2048, 1, 64));
  const Bake input = bake(chain(2048, 0, 0));
  const std::span<const std::uint8_t> bytes = input.find(Usage::Height)->bytes();
  write("in.gray", {bytes.begin(), bytes.end()});
  const std::string magick = "convert -size 2048x2048 -depth 16 in.gray -virtual-pixel tile ";
  const double theirs =
      cost_of(magick + "-blur 64x21.333 null:").milliseconds - cost_of(magick + "null:").milliseconds;
  fmt::print("  noise, blur and store at 2048 x 2048: radius 4 {:.1f} ms, radius 64 {:.1f} ms ({:.2f}x)\n",
             narrow, wide, wide / narrow);
  fmt::print("  ImageMagick's -blur of radius 64, less its start-up and reading: {:.0f} ms ({:.0f}x ours)\n",
             theirs, theirs / wide);
  const Compilation fifty = chain(4096, 50, 8);
  fmt::print("  50 blurs at 4096 x 4096 hold at most {} planes\n", Evaluator(*fifty.plan).run().peak_images);
}

}  // namespace tilewright::bench
