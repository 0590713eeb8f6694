// Bakes a recipe, with an override and at twice its size, into memory.
#include <iostream>

#include "runtime/baker.hpp"

using namespace tilewright;

constexpr const char* kWall = R"(Tile
  Parameter Paint
    kind = Color
    default = Gray
  Pattern Wall
    Bricks
  Surface
    color = Mix(Black, Paint, Wall.height)
)";

int main() try {
  Baker baker(memory_reader({{"wall.recipe", kWall}}));  // or folder_reader("recipes")
  const Compilation compiled =
      baker.compile("wall", {.bake_level_offset = -1, .overrides = {{"Paint", "#c04020"}}});
  std::cerr << compiled.diagnostics.format();
  const Bake baked = baker.bake(compiled);

  for (const auto& [usage, image] : baked.images)
    std::cout << name_of(usage) << ": " << image->width() << " x " << image->height() << '\n';
  return baked.find(Usage::BaseColor)->rgba(8, 8) == Rgba8{0xc0, 0x40, 0x20, 255} ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
