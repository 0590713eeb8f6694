#include <fmt/format.h>
#include <numeric>

#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_level)

using Eigen::Vector3d;

const std::string kNiche = tile(100, 100,
                                "  blocking = true\n  coverage = I2(3, 3)\n  Geometry\n" +
                                    box("Recess", "Subtract", "iron", {0.1, 1, 0}, {0.4, 0.8, 0.3}) +
                                    "  Output\n    height = Smoothstep(0.04, 0.02, Abs(Recess.distance))");
const std::string kTorch =
    tile(8, 8,
         "  blocking = true\n  placement = Fixture\n  Noise N\n  Attachment Tip\n    position = F3(0.25, 2, "
         "-0.25)\n  Light L\n    attach = Tip\n    lift = 0.5\n    range = 3");

Model level(const std::string& rows, const std::string& extra = "", LevelOptions options = {}) {
  return model_of({{"main.recipe", map_of(rows, extra)}, {"niche.recipe", kNiche}, {"torch.recipe", kTorch}},
                  {.level = options});
}

std::string room(int width, int height) {
  return fmt::format("{}", fmt::join(std::vector(height, std::string(width, '.')), "/"));
}

BOOST_AUTO_TEST_CASE(one_cell_is_fourteen_square_metres_facing_inward) {
  const auto triangles = triangles_of(level("."));
  CHECK_NEAR(area_of(triangles), 14, 1e-9);
  CHECK_NEAR(volume_of(triangles), -3, 1e-9);
}

BOOST_AUTO_TEST_CASE(columns_run_along_x_and_rows_along_z) {
  const Model model = level("@\u00E9/b.", symbol("@", "marker = \"spawn\"") +
                                              symbol("\u00E9", "marker = \"right\"\n    floor_height = 0.5") +
                                              symbol("b", "marker = \"below\""));
  CHECK_LIST(model.markers.at(0).position, 0.5, 0, 0.5);
  CHECK_LIST(model.markers.at(1).position, 1.5, 0.5, 0.5);
  CHECK_LIST(model.markers.at(2).position, 0.5, 0, 1.5);
  CHECK_LIST(level("#./.").blocking, "#.", ".#");
}

BOOST_AUTO_TEST_CASE(steps_wear_the_maps_wall_and_an_open_sky_has_no_face) {
  CHECK_NEAR(
      area_of(triangles_of(level(".,", symbol(",", "floor_height = -1\n    ceiling_height = 4")), "rock")),
      9 + 15 + 2, 1e-9);
  const Model yard = level(".,", symbol(",", "ceiling = none"));
  CHECK_NEAR(area_of(triangles_of(yard, "oak")), 1, 1e-9);
  CHECK_NEAR(area_of(triangles_of(yard, "rock")), 18, 1e-9);
}

BOOST_AUTO_TEST_CASE(on_all_four_walls_the_niche_is_not_mirrored_and_its_joint_lies_on_its_rim) {
  const Model model = level("##!##/#...#/!...!/#...#/##!##", symbol("!", "tile = niche"));
  const Image joint = picture_of(with_plain_tiles({{"main.recipe", kNiche}}));
  for (const Vector3d& facing :
       {Vector3d(0, 0, -1), Vector3d(1, 0, 0), Vector3d(0, 0, 1), Vector3d(-1, 0, 0)}) {
    const Vector3d right = facing.cross(Vector3d::UnitY());
    const auto point = [&](double x, double y) {
      return Vector3d(Vector3d(2.5, y, 2.5) + facing * 1.5 + right * (x - 0.5));
    };
    const auto shade = [&](double x, double y) {
      const std::optional<Vertex> vertex = vertex_at(model, point(x, y), -facing);
      if (!vertex) return -1;
      const auto pixel = [](float at) { return static_cast<int>((at - std::floor(at)) * 300); };
      return texel(joint, pixel(vertex->uv[0]), pixel(vertex->uv[1]))[0];
    };
    BOOST_TEST(shade(0.3, 1.4) == -1);
    BOOST_TEST(vertex_at(model, point(0.3, 1.4) + facing * 0.3, -facing).has_value());
    for (const auto& [x, y] : {std::pair(0.09, 1.4), {0.51, 1.4}, {0.3, 0.99}, {0.3, 1.81}})
      BOOST_TEST(shade(x, y) == 255);
    for (const auto& [x, y] : {std::pair(0.03, 1.4), {0.7, 1.4}, {0.91, 1.4}, {0.3, 0.9}, {0.3, 1.9}})
      BOOST_TEST(shade(x, y) == 0);
  }
}

BOOST_AUTO_TEST_CASE(texture_runs_round_every_corner_but_one_inside_corner) {
  const Model model = model_of(
      {{"main.recipe", map_of("../.#")}, {"rock.recipe", tile(8, 8, "  coverage = I2(5, 5)\n  Noise N")}});
  const std::vector<Vector3d> corners{{0, 1, 0}, {2, 1, 0}, {2, 1, 1}, {1, 1, 1}, {1, 1, 2}, {0, 1, 2}};
  std::vector<std::size_t> seams;
  for (std::size_t i = 0; i < 6; ++i) {
    const auto u = [&](const Vector3d& along) {
      return vertex_at(model, corners[i], along.normalized().cross(Vector3d::UnitY()))
          .value_or(Vertex{})
          .uv[0];
    };
    if (std::abs(std::remainder(u(corners[i] - corners[(i + 5) % 6]) - u(corners[(i + 1) % 6] - corners[i]),
                                1.0F)) > 1e-4)
      seams.push_back(i);
  }
  BOOST_TEST_REQUIRE(seams.size() == 1U);
  BOOST_TEST(seams[0] != 3U);
}

BOOST_AUTO_TEST_CASE(a_fixture_brings_its_light_and_leaves_the_wall) {
  const Model model = level(".T", symbol("T", "tile = torch"));
  CHECK_NEAR(area_of(triangles_of(model, "rock")), 12, 1e-9);
  CHECK_LIST(model.effects.lights.at(0).position, 0.75, 2.5, 0.25);
}

BOOST_AUTO_TEST_CASE(random_levels_are_closed_across_chunks_with_the_right_volume) {
  const std::string symbols = symbol("!", "tile = niche") +
                              symbol(",", "floor_height = -0.3\n    ceiling_height = 2.5") +
                              symbol("T", "tile = torch");
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    std::vector<std::string> rows(9, std::string(11, '.'));
    double volume = 0;
    for (std::string& row : rows) {
      for (char& cell : row) cell = random.pick(std::string("...,,#T!"));
    }
    // Niches from two sides of one cell can meet, so the volume is only checked without them.
    if (seed % 2 == 0)
      std::ranges::for_each(rows, [](std::string& row) { std::ranges::replace(row, '!', '#'); });
    for (const std::string& row : rows)
      volume -= 3.0 * static_cast<double>(std::ranges::count(row, '.')) +
                2.8 * static_cast<double>(std::ranges::count(row, ','));
    const Model model = level(fmt::format("{}", fmt::join(rows, "/")), symbols, {.chunk_side = seed % 5 + 1});
    BOOST_TEST(is_closed(triangles_of(model)));
    BOOST_TEST(is_closed(triangles_of(model.collision)));
    CHECK_NEAR(volume_of(triangles_of(model.collision)),
               seed % 2 == 0 ? volume : volume_of(triangles_of(model)), 1e-3);
    CHECK_NEAR(area_of(triangles_of(model.collision)), area_of(triangles_of(model)), 1e-3);
    BOOST_TEST(islands(model.navigation) >= 1);
  }
}

BOOST_AUTO_TEST_CASE(a_bare_floor_is_two_triangles_a_chunk_and_its_collision_is_one_surface) {
  const Model large = level(room(100, 100));
  BOOST_TEST(large.chunks.size() == 49U);
  BOOST_TEST(triangles_of(large, "slab").size() == 2U * 49);
  BOOST_TEST(level(room(10, 10)).collision.positions.size() == 8U);
  const WeldedMesh& collision = large.collision;
  BOOST_TEST(std::set(collision.positions.begin(), collision.positions.end()).size() ==
             collision.positions.size());
}

BOOST_AUTO_TEST_CASE(navigation_keeps_the_agents_radius_from_walls) {
  for (const int chunk : {1, 2, 16}) {
    const WeldedMesh square = level(room(3, 3), "", {.chunk_side = chunk}).navigation;
    CHECK_NEAR(area_of(triangles_of(square)), 6.25, 1e-6);
    BOOST_TEST(islands(square) == 1);
  }
  CHECK_NEAR(area_of(triangles_of(level(room(3, 3), "", {.agent = {.radius = 0.5}}).navigation)), 4, 1e-6);
  BOOST_TEST(islands(level("..##/..##/##../##..").navigation) == 2);
}

BOOST_AUTO_TEST_CASE(navigation_climbs_low_steps_and_avoids_pillars_pits_and_low_ceilings) {
  const auto across = [](const std::string& fields) {
    return islands(level("..,../..,..", symbol(",", fields)).navigation);
  };
  BOOST_TEST(across("floor_height = 0.4") == 1);
  BOOST_TEST(across("floor_height = -0.4") == 1);
  BOOST_TEST(across("floor_height = 0.5") == 3);
  BOOST_TEST(across("ceiling_height = 1.7") == 2);
  const auto around = [](const std::string& solid) {
    const Files files{{"main.recipe", map_of(".../.o./...", symbol("o", "tile = thing"))},
                      {"thing.recipe", tile(8, 8, "  Noise N\n  Geometry\n" + solid)}};
    return area_of(triangles_of(model_of(files).navigation));
  };
  CHECK_NEAR(around(box("Pillar", "Add", "iron", {0.1, 0, 0.1}, {0.8, 3, 0.8})), 6.25 - 1.3 * 1.3, 1e-5);
  CHECK_NEAR(around(box("Pit", "Subtract", "iron", {0.1, -2, 0.1}, {0.8, 2, 0.8})),
             6.25 - 1.3 * 1.3 + 0.3 * 0.3, 1e-5);
  CHECK_NEAR(around(box("Mat", "Add", "iron", {0.1, 0, 0.1}, {0.8, 0.05, 0.8})), 6.25, 1e-5);
}

BOOST_AUTO_TEST_CASE(no_chunk_of_a_torch_lit_corridor_is_reached_by_more_than_eight_lights) {
  const Model model = level(std::string(20, 'T') + "/" + room(20, 1), symbol("T", "tile = torch"));
  BOOST_TEST(model.effects.lights.size() == 20U);
  BOOST_TEST(is_closed(triangles_of(model)));
  for (const Mesh& chunk : model.chunks) {
    Eigen::AlignedBox3d bounds;
    for (const Triangle& t : triangles_of(Model{.chunks = {chunk}}))
      bounds.extend(t[0]).extend(t[1]).extend(t[2]);
    BOOST_TEST(std::ranges::count_if(model.effects.lights, [&](const Light& l) {
                 return bounds.exteriorDistance(Vector3d(l.position.data())) < l.range;
               }) <= 8);
  }
}

BOOST_AUTO_TEST_CASE(a_bad_map_gets_a_located_error) {
  const auto found = [](const std::string& rows, const std::string& extra = "") {
    return problems(with_plain_tiles({{"main.recipe", map_of(rows, extra)}}));
  };
  CHECK_LIST(found("../.?"), "PR0008 main.recipe:8:7");
  CHECK_LIST(found(".", symbol("!", "tile = nowhere")), "PR0008 main.recipe:7:12");
  CHECK_LIST(found(".", symbol(",", "floor_height = 3")), "PR0006 main.recipe:7:20");
  CHECK_LIST(found(".", symbol(",,", "blocking = true")), "PR0004 main.recipe:6:12");
  CHECK_LIST(found("##/ #"), "PR0003 main.recipe:6:3");
  CHECK_LIST(found(room(1025, 1)), "PR0010 main.recipe:7:6");
}

std::string fixture(const std::string& host) {
  return "Tile\n  placement = Fixture\n  host = " + host + "\n  Geometry\n" +
         box("Hook", "Add", "iron", {0.4, 1, -0.2}, {0.2, 0.2, 0.2});
}

Files with_fixture(const std::string& host, const std::string& rows, const std::string& fields = "") {
  return with_plain_tiles(
      {{"main.recipe", map_of(rows, symbol("x", "tile = hook" + fields))}, {"hook.recipe", fixture(host)}});
}

BOOST_AUTO_TEST_CASE(a_fixture_for_a_wall_makes_its_cell_solid) {
  BOOST_TEST(problems(with_fixture("Wall", "#x/#.")).empty());
  const Model model = model_of(with_fixture("Wall", "#x/#."));
  CHECK_LIST(model.blocking, "##", "#.");
  CHECK_NEAR(area_of(triangles_of(model, "iron")), 5 * 0.04, 1e-5);
}

BOOST_AUTO_TEST_CASE(a_fixture_that_cannot_show_is_reported_at_its_character) {
  const auto check = [](const Files& files, std::string_view why) {
    const std::string& map = files.at("main.recipe");
    const std::size_t at = map.rfind('x');
    CHECK_LIST(problems(files),
               fmt::format("PRW0001 main.recipe:{}:{}",
                           1 + std::count(map.begin(), map.begin() + static_cast<int>(at), '\n'),
                           at - map.rfind('\n', at)));
    CHECK_CONTAINS(messages(files), why);
  };
  check(with_fixture("Wall", ".##/##x"), "buried");
  check(with_fixture("Floor", "..x", "\n    blocking = true"), "its cell is solid");
  check(with_fixture("Ceiling", ".x.", "\n    ceiling = none"), "no ceiling");
  check(with_fixture("Ceiling", "..x", "\n    blocking = true"), "its cell is solid");
}

BOOST_AUTO_TEST_CASE(lights_that_reach_everywhere_split_nothing_and_are_found_by_validate) {
  const std::string beacon =
      "Tile\n  placement = Fixture\n  Attachment Top\n    position = F3(0.5, 1, 0.5)\n  Light L\n    attach "
      "= Top\n    range = 90";
  const Files files = with_plain_tiles(
      {{"main.recipe", map_of(std::string(10, 'b') + std::string(22, '.') + "/" + room(32, 31),
                              symbol("b", "tile = beacon"))},
       {"beacon.recipe", beacon}});
  BOOST_TEST(model_of(files).chunks.size() == 4U);
  CHECK_LIST(problems(files), "PRW0008 main.recipe:10:6");
}

BOOST_AUTO_TEST_CASE(chunks_stay_whole_for_a_renderer_that_takes_any_number_of_lights) {
  const auto chunks = [](bool divide_lit) {
    return level(std::string(16, 'T') + "/" + room(16, 1), symbol("T", "tile = torch"),
                 {.divide_lit = divide_lit})
        .chunks.size();
  };
  BOOST_TEST(chunks(false) == 1U);
  BOOST_TEST(chunks(true) > 1U);
}

BOOST_AUTO_TEST_CASE(what_looks_like_one_character_is_one_cell) {
  const std::string mage = "\U0001F9D9\u200D\u2640\uFE0F";
  const Model model = level("." + mage + "./e\u0301..", symbol(mage + "\u00E9", "tile = rock"));
  CHECK_LIST(model.blocking, ".#.", "#..");
}

BOOST_AUTO_TEST_CASE(a_tile_keeps_the_boxes_of_the_one_that_it_extends) {
  const Model model = model_of({{"base.recipe", "Tile\n  placement = Fixture\n  Geometry\n" +
                                                    box("Seat", "Add", "oak", {0, 0, -1}, {1, 1, 1}) +
                                                    box("Back", "Add", "oak", {0, 2, -1}, {1, 1, 1})},
                                {"main.recipe", "Tile\n  extends = base\n  Geometry\n" +
                                                    box("Back", "Add", "oak", {0, 2, -1}, {1, 0.5, 1}) +
                                                    box("Step", "Add", "iron", {2, 0, -1}, {1, 0.25, 1})}});
  CHECK_NEAR(volume_of(triangles_of(model)), 1.75, 1e-6);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
