#include <algorithm>
#include <random>

#include "runtime/atlas/atlas.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {

void rebuilds() {
  const auto write_material = [](int index, int seed) {
    write(fmt::format("many/m{}.recipe", index),
          fmt::format("Material m\n  seed = {}\n  Noise Grain\n    octaves = 4\n  Surface\n    color = "
                      "Mix(Brown, Gray, Grain)\n",
                      seed));
  };
  const auto times = [] {
    std::map<std::string, std::filesystem::file_time_type> all;
    for (const auto& entry : std::filesystem::directory_iterator(scratch() / "built")) {
      if (entry.path().extension() == ".json") all[entry.path().string()] = entry.last_write_time();
    }
    return all;
  };
  std::filesystem::create_directory(scratch() / "many");
  for (int i = 0; i < 50; ++i) write_material(i, i);
  for (int i = 0; i < 950; ++i) {
    write(fmt::format("many/t{}.recipe", i),
          fmt::format("Tile\n  size = I2(128, 128)\n  seed = {}\n  material = m{}\n  Pattern P\n    Bricks\n "
                      "     columns = {}\n",
                      i, i % 50, 2 + i % 7));
  }
  const std::string command = "tilewright build many -o built";
  const double clean = cost_of(command, 1).milliseconds;
  const double idle = cost_of(command, 5).milliseconds;
  fmt::print("  1,000 recipes at 128 x 128: {:.0f} ms clean, {:.0f} ms with nothing to do ({:.1f}%)\n", clean,
             idle, 100 * idle / clean);
  const auto before = times();
  write_material(7, 99);
  const double edit = cost_of(command, 1).milliseconds;
  fmt::print(
      "  after an edit to a Material that 19 Tiles use: {} assets rebuilt in {:.0f} ms\n",
      std::ranges::count_if(times(), [&](const auto& file) { return before.at(file.first) != file.second; }),
      edit);
}

void packing() {
  std::mt19937 random(1);
  for (const unsigned largest : {32U, 128U, 512U}) {
    std::vector<Rect> sizes(1000);
    double area = 0;
    for (Rect& size : sizes) {
      size = {0, 0, static_cast<int>(4 + random() % (largest - 3)),
              static_cast<int>(4 + random() % (largest - 3))};
      area += size.width * size.height;
    }
    AtlasLayout layout;
    const double time = best_of(3, [&] { layout = pack(sizes, {.gutter = 0}); });
    fmt::print("  1,000 rectangles of 4 to {} pixels a side fill {:.1f}% of {} x {}, in {:.0f} ms\n", largest,
               100 * area / layout.width / layout.height, layout.width, layout.height, time);
  }
}

}  // namespace tilewright::bench
