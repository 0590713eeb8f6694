#include <fmt/format.h>

#include <numbers>

#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_navigation)

/// A room of 8 x 8 m and 6 m high, with these solids.
Model furnished(const std::string& solids, const Agent& agent = {}, Files files = {}) {
  files["things.recipe"] =
      "Tile\n  placement = Fixture\n  host = Floor\n  Geometry\n    Group All\n      surface = iron\n" +
      solids;
  files["main.recipe"] = map_of("t", "  cell = 8\n  ceiling_height = 6\n" + symbol("t", "tile = things"));
  return model_of(files, {.level = {.agent = agent}});
}

std::string solid_at(const std::string& kind, Vector3 position, Vector3 size, const std::string& more = "") {
  static int count = 0;
  return fmt::format("      {} S{}\n        position = F3({:.4f})\n        size = F3({:.4f})\n        {}\n",
                     kind, ++count, fmt::join(position, ", "), fmt::join(size, ", "), more);
}

bool has_height(const WeldedMesh& mesh, double x, double y, double z, double within = 0.2001) {
  return std::ranges::any_of(heights_over(mesh, x, z),
                             [&](double height) { return std::abs(height - y) <= within; });
}

BOOST_AUTO_TEST_CASE(a_ramp_is_walked_up_to_45_degrees) {
  const auto with_length = [](double length) {
    return furnished(solid_at("Wedge", {0, 0, 5 - length}, {8, 2, length}) +
                     solid_at("Box", {0, 0, 5}, {8, 2, 3}))
        .navigation;
  };
  BOOST_TEST(islands(with_length(2)) == 1);
  BOOST_TEST(has_height(with_length(2), 3.3, 1, 4, 0.15));
  BOOST_TEST(islands(with_length(1.9)) == 2);
}

BOOST_AUTO_TEST_CASE(stairs_at_any_angle_join_the_floor_to_their_top_in_few_triangles) {
  for (const int degrees : {0, 90, 17, 45, 200}) {
    const std::string flight = fmt::format(
        "      Group Turned\n        position = F3(4, 0, 4)\n        rotation = F3(0, {}, 0)\n        Stairs "
        "Steps\n"
        "          position = F3(-0.7, 0, -2)\n          size = F3(1.4, 2.2, 3)\n          steps = 11\n      "
        "  Box Landing\n"
        "          position = F3(-0.7, 0, 0.9)\n          size = F3(1.4, 2.2, 1.2)\n",
        degrees);
    const WeldedMesh mesh = furnished(flight).navigation;
    BOOST_TEST(islands(mesh) == 1);
    const double angle = degrees * std::numbers::pi / 180;
    BOOST_TEST(has_height(mesh, 4 + 1.5 * std::sin(angle), 2.2, 4 + 1.5 * std::cos(angle), 0.1));
    BOOST_TEST(mesh.indices.size() / 3 < (degrees % 90 == 0 ? 150U : 2500U));
  }
}

BOOST_AUTO_TEST_CASE(it_runs_both_under_and_over_a_deck_that_has_the_headroom) {
  const auto deck_at = [](double height) {
    return heights_over(furnished(solid_at("Box", {2, height, 2}, {3, 0.25, 3})).navigation, 3.1, 3.4);
  };
  CHECK_LIST(deck_at(2), 0, 2.25);
  CHECK_LIST(deck_at(1.75), 2);
  CHECK_LIST(deck_at(4), 0);
}

BOOST_AUTO_TEST_CASE(the_floor_inside_a_prop_is_not_walked_but_its_top_is) {
  const Files cube{{"cube.obj",
                    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"
                    "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 4 8 7 3\nf 1 5 8 4\nf 2 3 7 6\n"}};
  for (const double sunk : {0.0, -0.5}) {
    const std::string prop = fmt::format(
        "      Mesh M\n        path = cube.obj\n        collide = Mesh\n        scale = 3\n        position "
        "= F3(2, {}, 2)\n",
        sunk);
    CHECK_LIST(heights_over(furnished(prop, {}, cube).navigation, 3.1, 3.4), 3 + sunk);
  }
}

/// An upright, turned box that stands on the floor.
struct Block {
  Eigen::Vector2d middle;
  Eigen::Vector2d half;
  double degrees;
  double height;

  /// Negative inside.
  [[nodiscard]] double distance(const Eigen::Vector2d& point) const {
    const Eigen::Vector2d own =
        (Eigen::Rotation2Dd(degrees * std::numbers::pi / 180) * (point - middle)).cwiseAbs() - half;
    return own.cwiseMax(0).norm() + std::min(own.maxCoeff(), 0.0);
  }
};

BOOST_AUTO_TEST_CASE(among_random_blocks_it_covers_what_is_clear_and_nothing_else) {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const Agent agent{.radius = random.pick(std::array{0.25, 0.17, 0.4})};
    std::vector<Block> blocks;
    std::string solids;
    for (int i = 0; i < 5; ++i) {
      const Block& block = blocks.emplace_back(Block{{random.real(0, 8), random.real(0, 8)},
                                                     {random.real(0.1, 1.5), random.real(0.1, 1.5)},
                                                     i % 2 == 0 ? 0 : std::round(random.real(0, 180)),
                                                     1.0 + 0.6 * i});
      solids += solid_at("Box", {block.middle.x(), 0, block.middle.y()},
                         {2 * block.half.x(), block.height, 2 * block.half.y()},
                         fmt::format("anchor = Base\n        rotation = F3(0, {}, 0)", block.degrees));
    }
    const WeldedMesh mesh = furnished(solids, agent).navigation;
    BOOST_TEST(islands(mesh) >= 1);
    for (int sample = 0; sample < 150; ++sample) {
      const Eigen::Vector2d point(random.real(0, 8), random.real(0, 8));
      double ground = 0;
      for (const Block& block : blocks)
        ground = block.distance(point) < 0 ? std::max(ground, block.height) : ground;
      double to_wall = std::min(point.minCoeff(), 8 - point.maxCoeff());
      double to_drop = 8;
      for (const Block& block : blocks) {
        if (block.height > ground) to_wall = std::min(to_wall, block.distance(point));
        if (block.height == ground) to_drop = -block.distance(point);
      }
      // A cell of the lattice is 0.071 m across, and a corner along the axes is kept square.
      const bool is_covered = has_height(mesh, point.x(), ground, point.y(), 0.01);
      if (std::min(to_wall, to_drop) > (agent.radius + 0.1) * std::numbers::sqrt2)
        BOOST_TEST(is_covered, seed << " " << sample);
      if (to_wall < agent.radius - 1e-3 || to_drop < agent.radius - 0.071)
        BOOST_TEST(!is_covered, seed << " " << sample);
    }
  }
}

BOOST_AUTO_TEST_CASE(over_random_terraces_it_is_one_sheet_within_a_fifth_of_a_metre_of_them) {
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    std::string solids;
    for (int i = 0; i < 10; ++i) {
      solids += solid_at("Box", {random.real(0, 8), 0, random.real(0, 8)},
                         {random.real(0.3, 3), random.real(0.02, 0.4), random.real(0.3, 3)},
                         fmt::format("anchor = Base\n        rotation = F3(0, {}, 0)",
                                     random.between(0, 1) * random.between(0, 90)));
    }
    const Model model = furnished(solids);
    BOOST_TEST(islands(model.navigation) == 1);
    for (int sample = 0; sample < 100; ++sample) {
      const double x = random.real(0.26, 7.74);
      const double z = random.real(0.26, 7.74);
      // Beside a riser, either tread will do.
      bool is_near = false;
      const double height = heights_over(model.navigation, x, z).at(0);
      for (int i = 0; i < 9 && !is_near; ++i) {
        const int row = i / 3;
        is_near = has_height(model.collision, x + 0.05 * (i % 3 - 1), height, z + 0.05 * (row - 1));
      }
      BOOST_TEST(is_near, seed << " " << sample);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
