#include <random>

#include "compiler/editing/overlay.hpp"
#include "geometry/blueprint.hpp"
#include "geometry/level/instances.hpp"
#include "geometry/level/sketch.hpp"
#include "geometry/map/map_level.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_sketch)

/// For each surface, its area and then the sums of X, Y, Z, U and V over that. No triangulation changes them.
using Moments = std::map<std::string, Eigen::Vector<double, 6>>;

void add_moments(const Mesh& mesh, const Model& model, Moments& moments) {
  for (const Primitive& primitive : mesh.primitives) {
    auto& sums = moments.try_emplace(model.surfaces[primitive.surface].name, Eigen::Vector<double, 6>::Zero())
                     .first->second;
    for (std::size_t i = 0; i < primitive.indices.size(); ++i) {
      const auto corner = [&](std::size_t k) {
        return Eigen::Vector3f(primitive.vertices[primitive.indices[i - i % 3 + k]].position.data())
            .cast<double>()
            .eval();
      };
      const auto& [position, normal, tangent, uv] = primitive.vertices[primitive.indices[i]];
      sums += Eigen::Vector<double, 6>(1, position[0], position[1], position[2], uv[0], uv[1]) *
              (corner(1) - corner(0)).cross(corner(2) - corner(0)).norm() / 6;
    }
  }
}

Moments moments_of_copies(const Model& model, Moments moments = {}) {
  for (const PropInstance& copy : model.instances)
    add_moments(transformed(model.props[copy.prop], copy), model, moments);
  return moments;
}

void check_near(const Moments& found, const Moments& expected, Eigen::Index count = 6) {
  BOOST_TEST_REQUIRE(found.size() == expected.size());
  for (const auto& [name, sums] : expected)
    BOOST_TEST((found.at(name) - sums).head(count).norm() < 0.02 + 1e-4 * sums.norm(), name);
}

BOOST_AUTO_TEST_CASE(the_chunks_that_are_held_through_edits_of_the_keep_add_up_to_the_level_as_built) {
  std::string text = read_file(SOURCE_DIR "/recipes/keep.recipe", kMaxSourceBytes);
  std::mt19937 random(3);
  std::map<std::string, Moments> held;
  ShapeMemory memory;
  std::size_t made = 0;
  std::size_t shown = 0;
  for (int edits = 0; edits < 8;) {
    const std::size_t at = random() % text.size();
    if (text[at] != '.' || text[text.find_first_not_of(' ', text.rfind('\n', at) + 1)] != '|') continue;
    const std::string edited = std::string(text).replace(at, 1, 1, "#I*,~"[random() % 5]);
    Project project(editing::with_texts(folder_reader(SOURCE_DIR "/recipes"), {{"keep.recipe", edited}}));
    Report report;
    Blueprint blueprint(project, project.open("keep.recipe", report)->assets.at(0), report);
    if (report.diagnostics.has_errors()) continue;
    text = edited;
    ++edits;

    SketchOptions options;
    for (const auto& [key, moments] : held) options.held.insert(key);
    const LevelLayout& layout = *blueprint.level()->layout();
    const Sketch sketch = sketch_level(blueprint.kit(), layout, options, memory);
    for (const Mesh& chunk : sketch.model.chunks) add_moments(chunk, sketch.model, held[chunk.name]);
    made += sketch.model.chunks.size();
    Moments all = moments_of_copies(sketch.model);
    for (const std::string& key : sketch.chunks) {
      shown += held[key].empty() ? 0 : 1;
      for (const auto& [name, sums] : held[key]) {
        if (const auto [entry, added] = all.try_emplace(name, sums); !added) entry->second += sums;
      }
    }

    ShapeMemory none;
    const Sketch fresh = sketch_level(blueprint.kit(), layout, {}, none);
    Moments expected = moments_of_copies(fresh.model);
    for (const Mesh& chunk : fresh.model.chunks) add_moments(chunk, fresh.model, expected);
    check_near(all, expected);

    // Other chunks start their UVs at other repeats.
    LevelLayout with_all = layout;
    for (PlacedTile& tile : with_all.tiles) tile.is_optional = false;
    const Model built = build_level(blueprint.kit(), with_all, {.gameplay = false});
    expected = moments_of_copies(built);
    for (const Mesh& chunk : built.chunks) add_moments(chunk, built, expected);
    check_near(all, expected, 4);
  }
  BOOST_TEST(made < shown * 2 / 3);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
