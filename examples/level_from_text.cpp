// Builds a textured level from text in memory.
#include <iostream>
#include <tilewright.hpp>

constexpr const char* kStone =
    "Tile\n  Pattern Wall\n    Ashlar\n  Surface\n    color = Mix(Black, #b0a48c, Wall.height)";
constexpr const char* kHall =
    "Map\n  wall = stone\n  floor = stone\n  ceiling = none\n  Grid\n    |.....\n    |..#..";

int main() try {
  tilewright::Baker baker(tilewright::memory_reader({{"stone.recipe", kStone}, {"hall.recipe", kHall}}));
  const tilewright::BuildPlan plan =
      tilewright::plan_build(baker, {"hall"}, {.engine = tilewright::Engine::Godot});
  const tilewright::BuiltFiles files = tilewright::run_build(plan);  // or run_build(plan, "out") for a folder
  for (const auto& [path, bytes] : files) std::cout << path << ": " << bytes.size() << " bytes\n";
  return files.at("hall.glb").find(files.at("stone.png")) != std::string::npos ? 0
                                                                               : 1;  // the texture is inside
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
