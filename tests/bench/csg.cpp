// The CSG against manifold-3d, from the text of a recipe to a mesh with normals and UVs.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <Eigen/Geometry>
#include <fstream>
#include <random>

#include "geometry/blueprint.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {
namespace {

/// A box about its middle, or with `sides` an upright cylinder.
struct BenchSolid {
  int sides = 0;
  Vector3 size{};
  Vector3 rotation{};
  Vector3 position{};
};

/// The first `adds` solids, less the rest.
struct BenchScene {
  std::vector<BenchSolid> solids;
  std::size_t adds = 0;
};

class Dice {
 public:
  /// To a millimetre, or a thousandth of a degree.
  double between(double low, double high) {
    return std::round(std::lerp(low, high, static_cast<double>(engine_()) / 0x1p32) * 1000) / 1000;
  }
  Vector3 triple(double low, double high) {
    return {between(low, high), between(low, high), between(low, high)};
  }

 private:
  std::mt19937 engine_{1};
};

BenchScene turned_boxes(std::size_t count, double field) {
  Dice dice;
  BenchScene scene{.adds = count * 4 / 5};
  for (std::size_t i = 0; i < count; ++i)
    scene.solids.push_back({0, dice.triple(0.25, 1.5), dice.triple(0, 360), dice.triple(0, field)});
  return scene;
}

BenchScene drilled_slab(std::size_t holes, double side) {
  Dice dice;
  BenchScene scene{{{.size = {side, 0.5, side}, .position = {side / 2, 0, side / 2}}}, 1};
  for (std::size_t i = 0; i < holes; ++i) {
    const double width = dice.between(0.1, 0.4);
    scene.solids.push_back({24, {width, 1, width}, {}, {dice.between(0, side), 0, dice.between(0, side)}});
  }
  return scene;
}

std::string recipe_of(const BenchScene& scene) {
  std::string text =
      "Tile\n placement = Fixture\n host = Floor\n size = I2(1, 1)\n Geometry\n  Group All\n   surface = "
      "main\n";
  for (std::size_t i = 0; const BenchSolid& solid : scene.solids) {
    text += fmt::format(
        "   {} S{}\n    anchor = Center\n    size = F3({})\n    rotation = F3({})\n    position = F3({})\n",
        solid.sides == 0 ? "Box" : "Cylinder", i, fmt::join(solid.size, ", "),
        fmt::join(solid.rotation, ", "), fmt::join(solid.position, ", "));
    if (i++ >= scene.adds) text += "    operation = Subtract\n";
  }
  return text;
}

struct Outcome {
  double milliseconds = 0;
  double volume = 0;
};

Outcome ours_on(const BenchScene& scene) {
  const std::string recipe = recipe_of(scene);
  write("bench-solids.recipe", recipe);
  Model model;
  Outcome outcome{best_of(3, [&] {
    Project project(memory_reader({{"main.recipe", recipe}}));
    Report report;
    model = Blueprint(project, project.open("main.recipe", report)->assets.at(0), report).build();
  })};
  for (const Primitive& p : model.chunks.at(0).primitives) {
    const auto corner = [&](std::size_t i) {
      return Eigen::Vector3f(p.vertices[p.indices[i]].position.data()).cast<double>().eval();
    };
    for (std::size_t i = 0; i < p.indices.size(); i += 3)
      outcome.volume += corner(i).dot(corner(i + 1).cross(corner(i + 2))) / 6;
  }
  return outcome;
}

Outcome manifold_on(const BenchScene& scene) {
  std::vector<std::string> items;
  items.reserve(scene.solids.size());
  for (const BenchSolid& solid : scene.solids)
    items.push_back(fmt::format("[{}, {}, {}, {}]", solid.sides, solid.size, solid.rotation, solid.position));
  write("solids.json", fmt::format("[{}]", fmt::join(items, ",")));
  cost_of(fmt::format("node '" SOURCE_DIR "/tests/tools/manifold-solids.mjs' solids.json {} manifold.txt",
                      scene.adds),
          1);
  Outcome outcome;
  std::ifstream(scratch() / "manifold.txt") >> outcome.milliseconds >> outcome.volume;
  return outcome;
}

void compare(std::string_view name, const BenchScene& scene, const BenchScene& larger) {
  const Outcome ours = ours_on(scene);
  const Outcome theirs = manifold_on(scene);
  fmt::print("  {}: {:.0f} ms, volume {:.4f}; manifold-3d {:.0f} ms, volume {:.4f}; {:.1f}x\n", name,
             ours.milliseconds, ours.volume, theirs.milliseconds, theirs.volume,
             theirs.milliseconds / ours.milliseconds);
  fmt::print("    ten times as many, as densely: {:.1f}x the time\n",
             ours_on(larger).milliseconds / ours.milliseconds);
}

}  // namespace

void solids() {
  compare("8,000 turned boxes less 2,000, in a 20 m cube", turned_boxes(10'000, 20),
          turned_boxes(100'000, 20 * std::cbrt(10)));
  compare("a 20 m slab less 2,000 cylinders", drilled_slab(2000, 20),
          drilled_slab(20'000, 20 * std::sqrt(10)));
}

}  // namespace tilewright::bench
