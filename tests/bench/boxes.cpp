#include <Eigen/Geometry>
#include <fstream>
#include <random>

#include "geometry/level/assembly.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {
namespace {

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

void boxes() {
  Project project(memory_reader(box_dungeon(1)));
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
