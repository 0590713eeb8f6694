// A map compiler with its own grid, or its own solid and basis, gets meshes and effects with no Map file.
#include <iostream>

#include "geometry/level/assembly.hpp"
#include "geometry/level/level.hpp"
#include "geometry/level/placement.hpp"

using namespace tilewright;

constexpr const char* kSconce = R"(Tile
  Noise Stone
  Geometry
    Box Recess
      operation = Subtract
      surface = stone
      position = F3(0.3, 1.2, 0)
      size = F3(0.4, 0.6, 0.3)
  Attachment Wick
    position = F3(0.5, 1.4, 0.15)
  Light Candle
    attach = Wick
)";

int main() try {
  // Use folder_reader("recipes") for files on disk.
  Project project(memory_reader({{"stone.recipe", "Tile\n  Noise Stone\n"}, {"sconce.recipe", kSconce}}));
  Report report;
  Kit kit(project, report);
  const TileModel* stone = kit.tile("stone");
  const TileModel* sconce = kit.tile("sconce");
  if (report.diagnostics.has_errors()) throw Error(report.diagnostics.format());

  // Your own grid: two open cells with a sconce wall between them.
  const Level level{.width = 3,
                    .height = 1,
                    .types = {{.solid = true, .tile = stone},
                              {.tile = stone, .ceiling = stone},
                              {.solid = true, .tile = sconce}},
                    .cells = {1, 2, 1}};
  const Model rooms = build_level(kit, level);

  // Your own solid, and a placement on its east face. Coordinates are in 0.1 mm.
  constexpr int kMetre = csg::kMetre;
  Assembly assembly(kit, Assembly::Space::Air);
  assembly.add_solid({{0, 0, 0}, {kMetre, 2 * kMetre, kMetre}}, Lining::all(stone->surface));
  assembly.place(*sconce, Placement::wall({kMetre, 0, kMetre}, csg::Side::East, 2 * kMetre));
  const Model pillar = assembly.build().model;

  std::cout << rooms.chunks.size() << " chunk, " << rooms.effects.lights.size() << " lights, "
            << rooms.collision.indices.size() / 3 << " collision triangles\n";
  return rooms.effects.lights.size() == 2 && pillar.effects.lights.at(0).position == Vector3{0.85, 1.4, 0.5}
             ? 0
             : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
