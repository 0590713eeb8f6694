#include <random>

#include "geometry/blueprint.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {
namespace {

/// A hall of the crypt kit, with a pillar every five cells.
std::string crypt_hall(int side) {
  std::string text =
      "Map\n  wall = crypt/wall\n  floor = crypt/floor\n  ceiling = crypt/ceiling\n  Symbol\n    keys = "
      "\"I\"\n    tile = "
      "crypt/pillar\n  Grid\n";
  for (int z = 0; z < side; ++z) {
    text += "    |";
    for (int x = 0; x < side; ++x) text += x % 5 == 2 && z % 5 == 2 ? 'I' : '.';
    text += '\n';
  }
  return text;
}

/// Builds `main.recipe`, and compares that with a job a tenth of its size.
Cost report_level(const std::string& name, const std::optional<Cost>& tenth = std::nullopt, int runs = 3) {
  const Cost cost = cost_of("tilewright build main.recipe -o out --no-cache --light off 2>/dev/null", runs);
  fmt::print("  {}: {:.0f} ms, {:.0f} MiB, {:.1f} MB of GLB", name, cost.milliseconds, cost.mebibytes,
             static_cast<double>(std::filesystem::file_size(scratch() / "out/main.glb")) / 1e6);
  if (tenth) {
    fmt::print("; {:.1f}x the time and {:.1f}x the memory of a tenth as much",
               cost.milliseconds / tenth->milliseconds, cost.mebibytes / tenth->mebibytes);
  }
  fmt::print("\n");
  return cost;
}

Cost report_dungeon(int side, int storeys, const std::optional<Cost>& tenth = std::nullopt) {
  for (const auto& [name, text] : box_dungeon(side, storeys)) write(name, text);
  return report_level(fmt::format("boxes, {0} x {0} cells on {1} storeys", side, storeys), tenth,
                      side < 1000 ? 3 : 1);
}

Model model_of_main(Project& project, const LevelOptions& options) {
  Report report;
  return Blueprint(project, project.open("main.recipe", report)->assets.at(0), report)
      .build({.level = options});
}

}  // namespace

std::map<std::string, std::string> box_dungeon(int side, int storeys) {
  std::mt19937 random(1);
  std::string text =
      "Map\n  wall = plain\n  floor = plain\n  ceiling = beamed\n  Symbol\n    keys = \"!\"\n    tile = "
      "recess\n";
  for (int storey = 0; storey < storeys; ++storey) {
    text += storey == 0 ? "  Grid\n"
                        : fmt::format("  Storey S{}\n    elevation = {}\n    Grid\n", storey, 4 * storey);
    for (int z = 0; z < side; ++z) {
      text += "      |";
      for (int x = 0; x < side; ++x) {
        const bool wall = (x % 8 == 0 && z % 8 != 4) || (z % 8 == 0 && x % 8 != 4) || random() % 30 == 0;
        text += !wall ? '.' : random() % 10 == 0 ? '!' : '#';
      }
      text += '\n';
    }
  }
  return {
      {"main.recipe", text},
      {"plain.recipe", "Tile\n  size = I2(8, 8)\n  coverage = I2(4, 4)\n  Noise N\n"},
      {"beamed.recipe",
       "Tile\n  size = I2(8, 8)\n  Noise N\n  Geometry\n    Box Beam\n      surface = plain\n      position "
       "= "
       "F3(0.4, 0, 0)\n      size = F3(0.2, 0.15, 1)\n"},
      {"recess.recipe",
       "Tile\n  size = I2(8, 8)\n  blocking = true\n  Noise N\n  Geometry\n    Box Hole\n      operation = "
       "Subtract\n      surface = plain\n      position = F3(0.2, 1, 0)\n      size = F3(0.6, 1, 0.3)\n"}};
}

void levels() {
  const Cost small = report_dungeon(102, 1);
  report_dungeon(102, 10, small);
  report_dungeon(1024, 1, report_dungeon(324, 1, small));
  write("main.recipe", crypt_hall(150));
  const Cost hall = report_level("a crypt hall of 150 x 150 cells");
  write("main.recipe", crypt_hall(474));
  report_level("one of 474 x 474", hall);
  write("main.recipe", "Map\n  extends = keep\n");
  report_level("the keep, with all its textures");

  Project project(memory_reader(box_dungeon(324)));
  const double without = best_of(3, [&] { model_of_main(project, {.navigation = false}); });
  const double with = best_of(3, [&] { model_of_main(project, {}); });
  fmt::print("  324 x 324 cells in memory: {:.0f} ms, and {:.2f}x that with navigation\n", without,
             with / without);
}

}  // namespace tilewright::bench
