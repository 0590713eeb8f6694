// The light baker: the keep, growth with area, and Blender's Cycles as the peer.

#include "compiler/project/reader.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {
namespace {

/// Rooms of 7 x 7 cells, each with four pillars and two torches, in a row of 5 for each of `rows`. The wall
/// between two rows is double, since a torch in a single one would face both ways and the rows would differ.
void write_halls(int rows) {
  std::string text =
      "Map\n wall = crypt/wall\n floor = crypt/floor\n ceiling = crypt/wall\n Lighting\n Symbol\n  keys = "
      "\"I\"\n  tile "
      "= crypt/pillar\n Symbol\n  keys = \"!\"\n  tile = crypt/torch\n Grid\n";
  for (int row = 0; row < rows; ++row) {
    for (const char* line : {"#!#.#!##", ".......#", ".I...I.#", ".......#", "........", ".......#",
                             ".I...I.#", ".......#", "###.####"})
      text += fmt::format("  |{0}{0}{0}{0}{0}\n", line);
  }
  write("halls.recipe", text);
}

double seconds_of(const std::string& command, int runs) { return cost_of(command, runs).milliseconds / 1000; }

}  // namespace

void light() {
  for (const char* quality : {"off", "draft", "final"}) {
    const Cost cost =
        cost_of(fmt::format("tilewright build keep.recipe -o out --no-cache --light {}", quality));
    fmt::print("  the keep, --light {}: {:.2f} s, {:.0f} MiB\n", quality, cost.milliseconds / 1000,
               cost.mebibytes);
  }
  for (const char* level : {"keep", "dungeon", "delve"})
    fmt::print("  the default preview of {}: {:.1f} s\n", level,
               seconds_of(fmt::format("tilewright preview {}.recipe -o out/preview.png", level), 2));
  for (const char* quality : {"draft", "final"}) {
    // Small textures leave the bake to be nearly all of the time.
    const std::string command =
        fmt::format("tilewright build halls.recipe -o out --no-cache --scale 0.125 --light {}", quality);
    write_halls(1);
    const double small = seconds_of(command, 2);
    write_halls(10);
    fmt::print("  {}: 5 rooms take {:.2f} s, and 50 take {:.1f}x as long\n", quality, small,
               seconds_of(command, 1) / small);
  }
}

void cycles() {
  write("grey.recipe", "Tile\n size = I2(8, 8)\n Surface\n  color = #bcbcbc\n");
  write("post.recipe",
        "Tile\n placement = Fixture\n host = Floor\n Geometry\n  Cylinder Shaft\n   surface = grey\n   "
        "position = F3(0.25, "
        "0, 0.25)\n   size = F3(0.5, 3, 0.5)\n");
  write("pier.recipe",
        "Tile\n placement = Fixture\n host = Floor\n Geometry\n  Box Shaft\n   surface = grey\n   position = "
        "F3(0.2, 0, "
        "0.2)\n   size = F3(0.6, 3, 0.6)\n");
  write("bulb.recipe",
        "Tile\n placement = Fixture\n host = Floor\n Attachment At\n  position = F3(0.5, 1.8, 0.5)\n Light "
        "Bulb\n  attach = "
        "At\n  color = #ffffff\n  intensity = 3\n  range = 500\n");
  write("room.recipe",
        "Map\n wall = grey\n floor = grey\n ceiling = grey\n Lighting\n Symbol\n  keys = \"o\"\n  tile = "
        "post\n Symbol\n  "
        "keys = \"I\"\n  tile = pier\n Symbol\n  keys = \"l\"\n  tile = bulb\n Grid\n  |l.......\n  "
        "|..o..I..\n  "
        "|........\n  |......l.\n  |..I..o..\n  |........\n");
  const double ours = cost_of("tilewright build room.recipe -o out --no-cache").processor_seconds;
  cost_of(fmt::format(
              "sh -c \"blender --background --python-exit-code 1 --python '{}/tests/tools/cycles_bake.py' -- "
              "out/room.json {} >log 2>&1 && grep '^  ' log >figures\"",
              SOURCE_DIR, ours),
          1);
  fmt::print("{}", read_whole_file(scratch() / "figures", 1 << 16));
}

}  // namespace tilewright::bench
