// The CSG. The input's bytes choose solids whose numbers are often equal, nearly equal, tiny or huge.
#include <fmt/format.h>

#include <algorithm>

#include "geometry/blueprint.hpp"
#include "tests/fuzz/choices.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace tilewright::fuzz {
namespace {

class SceneWriter : Choices {
 public:
  using Choices::Choices;

  std::string tile() {
    text_ = "Tile\n size = I2(1, 1)\n Noise N\n Geometry\n";
    for (int i = 0; i < 6 && (i == 0 || !are_spent()); ++i) member(2);
    return text_;
  }

 private:
  double nudge() { return pick({0.0, 0.0, 0.0, 0.0, 0.0, 1e-7, -1e-6, 1.2e-5, 5e-5, -1e-4, 0.0137}); }
  double place() { return pick({0.0, 0.25, 0.5, 0.5, 0.75, 1.0, -0.25, 0.0, 1.0 / 3}) + nudge(); }
  double length() { return pick({0.5, 0.25, 1.0, 0.5, 1.0, 0.75, 0.0003, 0.004, 300.0}) + nudge(); }
  double angle() { return pick({0.0, 0.0, 0.0, 90.0, 45.0, 180.0, 30.0, 60.0, 0.01, 17.3}) + nudge(); }
  double scale() { return pick({1.0, 1.0, 1.0, -1.0, 2.0, 0.5, 0.001, 100.0}); }

  std::string triple(double (SceneWriter::*number)()) {
    const std::array numbers{(this->*number)(), (this->*number)(), (this->*number)()};
    return fmt::format("F3({}, {}, {})", numbers[0], numbers[1], numbers[2]);
  }

  /// A polygon that does not cross itself, as it only ever rises on its way up.
  std::string zigzag() {
    std::string points;
    double y = 0;
    for (std::size_t i = 0, count = 2 + next() % 4; i < count; ++i) {
      points += fmt::format("F2({}, {}), ", length(), y);
      y += pick({0.25, 0.25, 0.5, 1e-5, 0.0});
    }
    return points + fmt::format("F2(0, {})", y + pick({0.0, 0.25, -0.125}));
  }

  void member(std::size_t depth) {
    const std::string kind = pick({"Box", "Box", "Cylinder", "Sphere", "Wedge", "Stairs", "Arch", "Prism",
                                   "Lathe", depth < 4 ? "Group" : "Box"});
    const std::string indent(depth, ' ');
    const auto line = [&](std::string_view key, const auto& value) {
      text_ += fmt::format("{} {} = {}\n", indent, key, value);
    };
    text_ += fmt::format("{}{} S{}\n", indent, kind, names_++);
    line("surface", pick({"rock", "stone", "clamped"}));
    line("operation", pick({"Add", "Add", "Subtract", depth > 2 ? "Intersect" : "Subtract"}));
    line("anchor", pick({"Corner", "Base", "Center"}));
    line("uv", pick({"World", "World", "Fit"}));
    line("collide", pick({"Mesh", "Mesh", "Mesh", "Hull", "Box", "None"}));
    line("position", triple(&SceneWriter::place));
    line("rotation", triple(&SceneWriter::angle));
    if (kind == "Cylinder" || kind == "Sphere" || kind == "Lathe") line("sides", pick({4, 3, 6, 8, 13}));
    if (kind == "Box") line("bevel", pick({0.0, 0.0, 0.125, 0.0001}));
    if (kind == "Cylinder") line("taper", pick({1.0, 0.0, 0.5, 1.00001, 1e-5}));
    if (kind == "Cylinder" || kind == "Prism") line("axis", pick({"X", "Y", "Z"}));
    if (kind == "Stairs") line("steps", pick({1, 2, 3}));
    if (kind == "Arch") line("segments", pick({1, 2, 5}));
    if (kind == "Prism") line("points", "F2(0, -0.25), " + zigzag());
    if (kind == "Lathe") line("profile", zigzag());
    if (kind != "Group" && kind != "Prism" && kind != "Lathe") line("size", triple(&SceneWriter::length));
    if (kind != "Group") return;
    line("scale", triple(&SceneWriter::scale));
    for (std::size_t i = 0, count = 1 + next() % 3; i < count; ++i) member(depth + 1);
  }

  std::string text_;
  int names_ = 0;
};

/// Each edge must have its reverse, bit for bit, and no triangle may be empty.
class ClosedSurface {
 public:
  void add(const Float3& a, const Float3& b, const Float3& c) {
    const auto product = [&](std::size_t i, std::size_t k) {
      return (double{b[i]} - a[i]) * (double{c[k]} - a[k]);
    };
    require(
        product(0, 1) != product(1, 0) || product(1, 2) != product(2, 1) || product(2, 0) != product(0, 2),
        "no triangle is empty");
    edges_.insert(edges_.end(), {{a, b}, {b, c}, {c, a}});
  }

  void check() {
    std::vector<std::pair<Float3, Float3>> reversed;
    reversed.reserve(edges_.size());
    for (const auto& [from, to] : edges_) reversed.emplace_back(to, from);
    std::ranges::sort(edges_);
    std::ranges::sort(reversed);
    require(edges_ == reversed, "the mesh is closed");
  }

 private:
  std::vector<std::pair<Float3, Float3>> edges_;
};

bool is_unit(std::span<const float> v) {
  return std::abs(v[0] * v[0] + v[1] * v[1] + v[2] * v[2] - 1) < 1e-3F;
}

}  // namespace

void solids(const std::string& input) {
  const bool is_level = input.size() % 2 == 1;
  const std::string tile = SceneWriter(input).tile();
  const bool is_huge = tile.find("300") != std::string::npos || tile.find("299") != std::string::npos ||
                       tile.find("100") != std::string::npos;
  // An image that clamps has a face for each repeat.
  const std::string clamped =
      std::string("Tile\n size = I2(1, 1)\n Noise N\n") + (is_huge ? "" : " wrap = Clamp\n");
  Project project(memory_reader(beside(
      {{"piece.recipe", tile},
       {"clamped.recipe", clamped},
       {"level.recipe", "Map\n wall = rock\n floor = piece\n ceiling = slab\n Grid\n  |..#\n  |#..\n"}})));
  Report report;
  const Blueprint blueprint(
      project, project.open(is_level ? "level.recipe" : "piece.recipe", report)->assets.at(0), report);
  if (report.diagnostics.has_errors()) return;
  const Model model = blueprint.build({.level = {.chunk_side = 1}});

  ClosedSurface drawn;
  for (const Mesh& chunk : model.chunks) {
    for (const Primitive& p : chunk.primitives) {
      for (std::size_t i = 0; i < p.indices.size(); i += 3)
        drawn.add(p.vertices[p.indices[i]].position, p.vertices[p.indices[i + 1]].position,
                  p.vertices[p.indices[i + 2]].position);
      for (const Vertex& vertex : p.vertices)
        require(
            is_unit(vertex.normal) && is_unit(vertex.tangent) && std::isfinite(vertex.uv[0] + vertex.uv[1]),
            "vertices are valid");
    }
  }
  drawn.check();
  ClosedSurface collision;
  const WeldedMesh& mesh = model.collision;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    collision.add(mesh.positions[mesh.indices[i]], mesh.positions[mesh.indices[i + 1]],
                  mesh.positions[mesh.indices[i + 2]]);
  collision.check();
}

}  // namespace tilewright::fuzz
