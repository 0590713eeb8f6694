// Evaluation alone, with no parsing or encoding: each kernel on each SIMD target, and one thread against two.
#include <cmath>
#include <utility>

#include "compiler/compile.hpp"
#include "runtime/baker.hpp"
#include "runtime/codec/png.hpp"
#include "runtime/parallel.hpp"
#include "runtime/simd.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {
namespace {

constexpr int kSide = 1024;

/// A line of nanoseconds for each of `count` pixels, on one thread, with each target that the processor has.
void print_row(std::string_view name, double count, const std::function<void()>& job) {
  const Simd best = simd_target();
  fmt::print("  {:34}", name);
  for (const Simd target : {Simd::Avx512, Simd::Avx2, Simd::Sse4, Simd::Neon}) {
    cap_simd(target);
    fmt::print("{:>9}", simd_target() != target ? "-" : fmt::format("{:.2f}", best_of(7, job) * 1e6 / count));
  }
  cap_simd(best);
  fmt::print("\n");
}

void print_file(std::string_view name, const std::string& path, const std::string& text, Usage usage,
                int per_pixel = 1) {
  Baker baker(memory_reader({{path, text}}));
  const Compilation compiled = baker.compile("a", {.usages = {usage}});
  print_row(name, 1.0 * kSide * kSide * per_pixel, [&] { static_cast<void>(baker.bake(compiled)); });
}

void print_tile(std::string_view name, std::string_view members, int per_pixel = 1,
                Usage usage = Usage::HeightPicture) {
  print_file(name, "a.recipe", fmt::format("Tile\n size = I2({0}, {0})\n {1}", kSide, members), usage,
             per_pixel);
}

void print_layer(std::string_view name, std::string_view layer, int per_pixel = 1) {
  print_file(
      name, "a.vtex",
      fmt::format(R"({{"veduta": "texture/1", "size": [{0}, {0}], "layers": [{{{1}}}]}})", kSide, layer),
      Usage::Picture, per_pixel);
}

/// A star of 200 straight segments.
std::string star_path() {
  std::string data = "M";
  for (int i = 0; i < 200; ++i) {
    const double radius = i % 2 == 0 ? 0.45 : 0.3;
    data +=
        fmt::format(" {} {}", 0.5 + radius * std::cos(i * 0.0314159), 0.5 + radius * std::sin(i * 0.0314159));
  }
  return data;
}

void print_shape(std::string_view name, const std::string& shape) {
  print_tile(name, "Sdf D\n  Shape S\n   " + shape + "\n Output\n  height = 0.5 + D.distance");
}

/// A chain of 32 of one lane operation, in which X is the last result.
void print_lane(std::string_view name, std::string_view step) {
  constexpr int kSteps = 32;
  std::string expression = "(U * V)";
  for (int i = 0; i < kSteps; ++i) expression = std::string(step).replace(step.find('X'), 1, expression);
  print_tile(name, "Output\n  height = " + expression, kSteps);
}

}  // namespace

void kernels() {
  const int threads = thread_count();
  set_thread_count(1);
  fmt::print("  {:34}{:>9}{:>9}{:>9}{:>9}\n", "ns a pixel, on one thread", "AVX-512", "AVX2", "SSE4", "NEON");
  print_tile("a ramp and its 8-bit store", "Output\n  height = U * V");
  print_lane("add", "(X + V)");
  print_lane("divide", "(X / V)");
  print_lane("square root, and a multiply", "Sqrt(X * V)");
  print_lane("sine", "Sin(X)");
  print_lane("arctangent", "Atan2(X, V)");
  print_lane("power", "Pow(X, V)");
  print_tile("value noise, each of 4 octaves", "Noise N\n  scale = 8\n  octaves = 4", 4);
  print_tile("gradient noise, each of 4 octaves", "Noise N\n  type = Gradient\n  scale = 8\n  octaves = 4",
             4);
  print_tile("gradient noise, turned 30 degrees",
             "Space S\n  rotation = 30\n Noise N\n  type = Gradient\n  space = S\n  scale = 8\n  octaves = 4",
             4);
  print_tile("gradient noise, a cell a pixel", "Noise N\n  type = Gradient\n  scale = 1024");
  print_tile("Cellular noise", "Noise N\n  type = Cellular\n  scale = 8");
  print_tile("Scratches", "Noise N\n  type = Scratches\n  scale = 8");
  print_tile("gradient noise, ten octaves",
             "Noise A\n  type = Gradient\n  scale = 1\n  octaves = 5\n Noise B\n  type = Gradient\n  scale = "
             "32\n  octaves = 5\n Output\n  height = A + B / 32");
  print_shape("a line of text",
              "Text\n    text = \"Per aspera ad astra\"\n    font = Serif\n    size = 0.09");
  print_shape("a filled path of 200 segments", "Path\n    data = \"" + star_path() + "\"");
  print_shape("the same, stroked", "Path\n    stroke = 0.01\n    data = \"" + star_path() + "\"");
  print_tile("Rings", "Pattern P\n  Rings");
  print_tile("Weave", "Pattern P\n  Weave");
  print_tile("Bricks", "Pattern P\n  Bricks");
  print_tile("Voronoi", "Pattern P\n  Voronoi");
  print_tile("Voronoi with its exact border", "Pattern P\n  Voronoi\n   joint = 0.01");
  print_tile("Gaussian blur", "Height H\n  source = U * V\n  Blur");
  print_tile("distance transform", "Height H\n  source = U * V\n  Distance");
  print_tile("normal map", "Output\n  height = U * V", 1, Usage::Normal);
  print_tile("occlusion", "Output\n  height = U * V", 1, Usage::Orm);
  print_layer("separable noise, each of 4 octaves",
              R"("type": "noise", "color": "#804020", "scale": 8, "octaves": 4)", 4);
  print_layer("circle", R"("type": "circle", "color": "#804020", "center": [512, 512], "radius": 400)");
  print_layer("stripes",
              R"("type": "stripes", "colors": ["#804020", "#204080"], "width": 20, "angle_deg": 30)");
  const Bake wall = bake(Baker(folder_reader(scratch())).compile("crypt/wall"));
  const Image& colour = *wall.find(Usage::BaseColor);
  print_row("PNG of a wall's colour", 1.0 * colour.width() * colour.height(),
            [&] { encode_png(colour, Encoding::Srgb); });
  set_thread_count(threads);
}

void threads() {
  Baker baker(folder_reader(scratch()));
  const std::vector large{baker.compile("crypt/wall", {.bake_level_offset = -1})};
  std::vector<Compilation> small;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    for (const char* alias : {"pixel/wall", "pixel/cobbles", "pixel/planks", "materials/stone"})
      small.push_back(baker.compile(alias, {.bake_level_offset = alias[0] == 'm' ? 2 : 0, .seed = seed}));
  }
  const int threads = thread_count();
  const Simd best = simd_target();
  for (const Simd target : {Simd::Avx512, Simd::Avx2}) {
    if (target > best) continue;
    cap_simd(target);
    for (const std::vector<Compilation>* assets : {&large, &std::as_const(small)}) {
      const auto time_on = [&](int count) {
        set_thread_count(count);
        return best_of(10, [&] {
          parallel_for(assets->size(), [&](std::size_t i) { static_cast<void>(baker.bake(assets->at(i))); });
        });
      };
      const double one = time_on(1);
      const double two = time_on(2);
      fmt::print("  {}: {} of {} x {} take {:.0f} ms on one thread, {:.0f} ms on two ({:.2f}x)\n",
                 name_of(target), assets->size(), assets->front().info.width, assets->front().info.height,
                 one, two, one / two);
    }
  }
  cap_simd(best);
  set_thread_count(threads);
}

}  // namespace tilewright::bench
