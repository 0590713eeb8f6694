#include <Eigen/Geometry>
#include <fstream>
#include <random>

#include "geometry/level/assembly.hpp"
#include "geometry/level/level.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {
namespace {

const std::map<std::string, std::string> kTiles{
    {"plain.recipe", "Tile\n  size = I2(8, 8)\n  coverage = I2(4, 4)\n  Noise N\n"},
    {"beamed.recipe",
     "Tile\n  size = I2(8, 8)\n  Noise N\n  Geometry\n    Box Beam\n      surface = plain\n      position = "
     "F3(0.4, 0, 0)\n      size = F3(0.2, 0.15, 1)\n"},
    {"recess.recipe",
     "Tile\n  size = I2(8, 8)\n  blocking = true\n  Noise N\n  Geometry\n    Box Hole\n      operation = "
     "Subtract\n      surface = plain\n"
     "      position = F3(0.2, 1, 0)\n      size = F3(0.6, 1, 0.3)\n"}};

/// Rooms of 7 x 7 cells with doorways, niches, scattered pillars and a beam over every cell.
std::string dungeon(int side) {
  std::mt19937 random(1);
  std::string text =
      "Map\n  wall = plain\n  floor = plain\n  ceiling = beamed\n  Symbol\n    keys = \"!\"\n    tile = "
      "recess\n  Grid\n";
  for (int z = 0; z < side; ++z) {
    text += "    |";
    for (int x = 0; x < side; ++x) {
      const bool wall = (x % 8 == 0 && z % 8 != 4) || (z % 8 == 0 && x % 8 != 4) || random() % 30 == 0;
      text += !wall ? '.' : random() % 10 == 0 ? '!' : '#';
    }
    text += '\n';
  }
  return text;
}

double volume_of(const Model& model) {
  double volume = 0;
  for (const Primitive& p : model.chunks.at(0).primitives) {
    const auto corner = [&](std::size_t i) {
      return Eigen::Vector3f(p.vertices[p.indices[i]].position.data()).cast<double>().eval();
    };
    for (std::size_t i = 0; i < p.indices.size(); i += 3)
      volume += corner(i).dot(corner(i + 1).cross(corner(i + 2))) / 6;
  }
  return volume;
}

}  // namespace

void levels() {
  for (const auto& [name, text] : kTiles) write(name, text);
  std::optional<Cost> before;
  for (const int side : {102, 324, 1024}) {
    write("bench-level.recipe", dungeon(side));
    const Cost cost = cost_of("tilewright build bench-level.recipe -o out --no-cache");
    fmt::print("  {0} x {0} cells: {1:.0f} ms, {2:.0f} MiB", side, cost.milliseconds, cost.mebibytes);
    if (before)
      fmt::print("; {:.1f}x the time and {:.1f}x the memory of a tenth as many",
                 cost.milliseconds / before->milliseconds, cost.mebibytes / before->mebibytes);
    fmt::print("\n");
    before = cost;
  }
  Project project(memory_reader(kTiles));
  Report report;
  Kit kit(project, report);
  const TileModel* plain = kit.tile("plain");
  const Model room = build_level(
      kit,
      {100, 100, {{.solid = true, .tile = plain}, {.tile = plain}}, std::vector<std::uint32_t>(10000, 1)});
  std::size_t floor = 0;
  for (const Mesh& chunk : room.chunks) {
    const Primitive& p = chunk.primitives.at(0);
    floor +=
        std::ranges::count_if(p.indices, [&](std::uint32_t i) { return p.vertices[i].normal[1] > 0; }) / 3;
  }
  fmt::print("  a bare 100 x 100 room: {} floor triangles in {} chunks\n", floor, room.chunks.size());
}

void boxes() {
  Project project(memory_reader(kTiles));
  Report report;
  Kit kit(project, report);
  const Lining lining = Lining::all(kit.tile("plain")->surface);
  for (const int field : {20, 8}) {
    // Sixteenths of a metre are exact both on our grid and in floats.
    constexpr int kStep = csg::kMetre / 16;
    std::mt19937 random(1);
    std::vector<csg::Box> all(10000);
    std::string json;
    for (csg::Box& box : all) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        box.low[axis] = static_cast<int>(random() % (16 * field)) * kStep;
        box.high[axis] = box.low[axis] + static_cast<int>(4 + random() % 21) * kStep;
      }
      json += fmt::format("{}[{},{}]", json.empty() ? "[" : ",", fmt::join(box.low, ","),
                          fmt::join(box.high, ","));
    }
    Model model;
    const double ours = best_of(3, [&] {
      Assembly assembly(kit, Assembly::Space::Air);
      for (std::size_t i = 0; i < all.size(); ++i)
        i < 8000 ? assembly.add_solid(all[i], lining) : assembly.add_air(all[i], lining);
      model = assembly.build().model;
    });
    write("boxes.json", json + "]");
    cost_of("node '" SOURCE_DIR "/tests/tools/manifold-boxes.mjs' boxes.json 8000 manifold.txt", 1);
    double theirs = 0;
    double their_volume = 0;
    std::ifstream(scratch() / "manifold.txt") >> theirs >> their_volume;
    fmt::print(
        "  8,000 boxes less 2,000 in a {} m cube: {:.0f} ms, volume {:.4f}; manifold-3d {:.0f} ms, volume "
        "{:.4f}; {:.1f}x\n",
        field, ours, volume_of(model), theirs, their_volume, theirs / ours);
  }
}

}  // namespace tilewright::bench
