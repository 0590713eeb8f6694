#include <fmt/format.h>

#include "geometry/level/layout.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_storeys)

/// `probe` has a light that shows where its basis and its host are: at 0.1 and 0.2 from its origin, and at
/// its far corner.
const Files kPlaced{{"probe.recipe",
                     "Tile\n  placement = Fixture\n  host = Floor\n  Parameter Up\n    default = 1\n  "
                     "Attachment Near\n    position = F3(0.1, Up, 0.2)\n"
                     "  Attachment Far\n    position = F3(Host.width, Host.height, Host.depth)"},
                    {"hanging.recipe", "Tile\n  extends = probe\n  host = Ceiling"},
                    {"mounted.recipe", "Tile\n  extends = probe\n  host = Wall"},
                    {"pit.recipe",
                     "Tile\n  placement = Fixture\n  host = Floor\n  Geometry\n    Box B\n      operation = "
                     "Subtract\n      surface = Host.wall\n"
                     "      position = F3(-5, 0, -5)\n      size = F3(20, 2, 20)"},
                    {"crate.recipe", "Tile\n  placement = Fixture\n  host = Floor\n  Geometry\n" +
                                         box("B", "Add", "oak", {0, 0, 0}, {1, 0.9, 1})}};

Files placing(const std::string& rows, const std::string& extra, Files more = {}) {
  more.insert(kPlaced.begin(), kPlaced.end());
  more["main.recipe"] = map_of(rows, extra);
  return with_plain_tiles(std::move(more));
}

std::string place_of(const std::string& tile, const std::string& fields = "") {
  return fmt::format("Place\n      tile = {}\n      {}", tile, fields);
}

Vector3 point_of(const Files& files, std::size_t index) {
  return model_of(files).effects.attachments.at(index).position;
}

double air_of(const Model& model) { return -volume_of(triangles_of(model)); }

BOOST_AUTO_TEST_CASE(a_place_turns_about_the_middle_of_its_area_and_reads_its_turned_size) {
  const auto with = [](const std::string& fields) {
    return placing("#aaa/#aaa", symbol("a", place_of("probe", "over = Area\n      " + fields)));
  };
  CHECK_LIST(point_of(with("facing = South"), 0), 1.1, 1, 0.2);
  CHECK_LIST(point_of(with("facing = East"), 0), 1.2, 1, 1.9);
  CHECK_LIST(point_of(with("facing = East"), 1), 4, 3, 0);
  CHECK_LIST(point_of(with("facing = North"), 0), 3.9, 1, 1.8);
  CHECK_LIST(point_of(with("facing = -90"), 0), 3.8, 1, 0.1);
  CHECK_LIST(point_of(with("facing = East\n      offset = F3(0, 0.5, 1)\n      Set\n        Up = 2"), 0), 2.2,
             2.5, 1.9);
  // From the middle, (-1.4, -0.8) turned by 30 degrees.
  const Vector3 turned = point_of(with("facing = 30"), 0);
  CHECK_NEAR(turned[0], 2.5 - 1.4 * 0.866025 - 0.8 * 0.5, 1e-5);
  CHECK_NEAR(turned[2], 1 + 1.4 * 0.5 - 0.8 * 0.866025, 1e-5);
  CHECK_LIST(point_of(placing("a", symbol("a", place_of("hanging", "facing = East"))), 0), 0.2, 2, 0.9);
}

BOOST_AUTO_TEST_CASE(passage_runs_along_the_corridor_and_room_looks_away_from_the_wall) {
  const auto near = [](const std::string& rows, const std::string& facing) {
    return point_of(placing(rows, symbol("a", place_of("probe", "facing = " + facing))), 0);
  };
  CHECK_LIST(near(".a.", "Passage"), 1.2, 1, 0.9);
  CHECK_LIST(near("./a/.", "Passage"), 0.1, 1, 1.2);
  CHECK_LIST(near("../.a/..", "Room"), 1.8, 1, 1.1);
  CHECK_CONTAINS(messages(placing(".../.a./...", symbol("a", place_of("probe", "facing = Room")))),
                 "finds no wall");
}

BOOST_AUTO_TEST_CASE(a_wall_tile_goes_where_solid_meets_open_and_spans_its_stretch) {
  BOOST_TEST(model_of(placing(".../.a./...", symbol("a", "blocking = true\n    " + place_of("mounted"))))
                 .effects.attachments.size() == 8U);
  const Files stretch =
      placing("aaa/...", symbol("a", place_of("mounted", "over = Area\n      sides = North")));
  CHECK_LIST(point_of(stretch, 0), 0.1, 1, -0.2);
  CHECK_LIST(point_of(stretch, 1), 3, 3, -1);
  // Looking south, the viewer's left is the east.
  CHECK_LIST(
      point_of(placing("aaa", symbol("a", place_of("mounted", "over = Area\n      sides = South"))), 0), 2.9,
      1, 1.2);
}

BOOST_AUTO_TEST_CASE(a_subtract_is_clipped_to_its_area_and_may_carve_rock) {
  const Model model = model_of(placing(
      ".", "  Place\n    tile = pit\n    at = I2(1, 0)\n    size = I2(2, 3)\n    offset = F3(1, 0, 1)"));
  CHECK_NEAR(air_of(model), 3 + 2 * 3 * 2, 1e-6);
  BOOST_TEST(is_closed(triangles_of(model)));
  BOOST_TEST(model.rooms.size() == 1U);
}

BOOST_AUTO_TEST_CASE(what_cannot_show_is_an_error_at_its_character) {
  const auto found = [](const std::string& rows, const std::string& fields) {
    return problems(placing(rows, symbol("a", fields)));
  };
  CHECK_LIST(found(".a", "blocking = true\n    " + place_of("crate")), "PR0007 main.recipe:13:7");
  CHECK_LIST(found(".a", "ceiling = none\n    " + place_of("hanging")), "PR0007 main.recipe:13:7");
  CHECK_LIST(found(".a", place_of("mounted", "sides = West")), "PR0007 main.recipe:12:7");
  CHECK_LIST(found("aa/a.", place_of("probe", "over = Area")), "PR0006 main.recipe:12:6");
  CHECK_LIST(found(".a", "floor = none"), "PR0007 main.recipe:10:7");
  CHECK_LIST(found("a", place_of("probe", "sides = Up")), "PR0006 main.recipe:9:15");
  CHECK_LIST(found("a", place_of("probe", "at = I2(0, 0)")), "PR0007 main.recipe:9:12");
  CHECK_LIST(found("a", place_of("probe", "Set\n        Down = 1")), "PR0008 main.recipe:10:9");
}

BOOST_AUTO_TEST_CASE(when_follows_the_maps_seed_and_each_site_draws_for_itself) {
  const auto placed = [](int seed) {
    std::vector<double> columns;
    const std::string legend =
        fmt::format("  seed = {}\n", seed) + symbol("a", place_of("probe", "when = Random(Id, 0, 1) < 0.25"));
    for (const Attachment& each : model_of(placing(std::string(400, 'a'), legend)).effects.attachments)
      columns.push_back(each.position[0]);
    return columns;
  };
  CHECK_NEAR(static_cast<double>(placed(1).size()) / 2, 100, 30);
  BOOST_TEST((placed(1) == placed(1) && placed(1) != placed(2)));
}

BOOST_AUTO_TEST_CASE(a_later_grid_changes_only_what_it_gives_and_a_cell_may_be_several_metres) {
  Files files = placing(",,#", "  cell = 2\n" + symbol(",", "ceiling_height = 5\n    tile = iron") +
                                   symbol("u", "floor_height = 1") + symbol("c", "tile = crate"));
  files["main.recipe"] += "  Grid Over\n    |u .\n  Grid Things\n    | c\n";
  const Model model = model_of(files);
  CHECK_LIST(model.blocking, "......", "......");
  CHECK_NEAR(air_of(model), 4 * 4 + 4 * 5 + 4 * 3 - 0.9, 1e-5);
  CHECK_NEAR(area_of(triangles_of(model, "iron")), 8 - 1, 1e-5);
}

BOOST_AUTO_TEST_CASE(a_map_extends_another_and_takes_parameters) {
  Files files = with_plain_tiles(
      {{"legend.recipe",
        "Map\n  wall = rock\n  floor = slab\n  ceiling = oak\n  Parameter Tall\n    default = 4\n" +
            symbol("ab", "ceiling_height = Tall")},
       {"main.recipe", "Map\n  extends = legend\n  Parameter Tall\n    default = 6\n" +
                           symbol("b", "floor_height = 1") + "  Grid\n    |ab"}});
  CHECK_NEAR(air_of(model_of(files)), 6 + 2, 1e-6);
  files["main.recipe"] = files["legend.recipe"];
  CHECK_LIST(problems(files), "PR0003 main.recipe:1:1");
}

const std::string kUpper = "  Storey Up\n    elevation = 4\n    ceiling_height = 2\n    Grid\n      |";

BOOST_AUTO_TEST_CASE(a_hole_joins_two_storeys_and_a_yard_has_walls_as_high_as_the_one_above) {
  const Model model = model_of(placing("...", symbol("o", "floor = none") + kUpper + ".o"));
  CHECK_NEAR(air_of(model), 9 + 2 + 3, 1e-6);
  BOOST_TEST(is_closed(triangles_of(model)));
  CHECK_LIST(model.storeys.at(1).blocking, "..#");
  BOOST_TEST_REQUIRE(model.openings.size() == 1U);
  BOOST_TEST((model.openings[0].bounds == Bounds3{{{1, 3, 0}, {2, 3, 1}}}));
  // Three sides from 0 to 6 m, and the fourth less the two storeys' air.
  CHECK_NEAR(
      area_of(triangles_of(model_of(placing(".,", symbol(",", "ceiling = none") + kUpper + ".")), "rock")),
      18 + 1 + 9 + 6, 1e-6);
  CHECK_CONTAINS(messages(placing(".", "  ceiling_height = 4\n" + kUpper + ".")), "takes away the floor");
}

BOOST_AUTO_TEST_CASE(a_room_is_turned_and_mirrored_with_all_that_is_in_it) {
  const Files closet{
      {"closet.recipe",
       "Map\n  wall = iron\n  floor = slab\n  ceiling = oak\n  Parameter Gold\n    default = 1\n" +
           symbol("m",
                  "Marker Chest\n      facing = East\n      offset = F3(0, 0, 0.1)\n      Properties\n"
                  "        gold = Gold\n    " +
                      place_of("probe")) +
           "  Grid\n    |m..\n    | .#"}};
  const auto stamped = [&](const std::string& fields) {
    return model_of(
        placing("./././.", "  Room A\n    map = closet\n    at = I2(1, 1)\n    " + fields, closet));
  };
  const Model plain = stamped("Set\n      Gold = 7");
  CHECK_LIST(plain.blocking, ".###", "....", ".#.#", ".###");
  BOOST_TEST(plain.markers.at(0).name == "A.Chest");
  BOOST_TEST((plain.markers[0].properties == std::vector<Property>{{"gold", 7.0}}));
  BOOST_TEST(plain.rooms.at(1).name == "A");
  BOOST_TEST((plain.openings.at(0).bounds == Bounds3{{{1, 0, 1}, {1, 3, 2}}}));
  // Mirrored, the chest is in the north-east and looks west. Facing East, that is the north-west, looking
  // south.
  const Model both = stamped("facing = East\n    mirror = true");
  CHECK_LIST(both.blocking, ".##", "..#", "...", "..#");
  CHECK_LIST(both.markers.at(0).position, 1.5, 0, 1.6);
  BOOST_TEST(both.markers[0].facing.value() == 0);
  CHECK_LIST(both.effects.attachments.at(0).position, 1.2, 1, 1.1);
  CHECK_CONTAINS(messages(placing(".", "  Room A\n    map = main\n    at = I2(0, 0)")), "main -> main");
}

BOOST_AUTO_TEST_CASE(a_room_that_cannot_be_stamped_or_that_covers_another_is_reported_at_its_block) {
  const Files maps{{"bare.recipe", "Map\n  wall = rock\n  floor = slab\n  ceiling = oak"},
                   {"wide.recipe", map_of(std::string(1025, '.'))},
                   {"cell.recipe", map_of(".../.../...")}};
  const auto room = [](const std::string& name, const std::string& map, int column) {
    return fmt::format("  Room {}\n    map = {}\n    at = I2({}, 0)\n", name, map, column);
  };
  CHECK_LIST(problems(placing(".", room("A", "bare", 0), maps)), "PR0003 main.recipe:6:11");
  CHECK_LIST(problems(placing(".", room("A", "wide", 0), maps)), "PR0010 wide.recipe:7:6");
  CHECK_LIST(problems(placing(".", room("A", "cell", 0) + room("B", "cell", 1), maps)),
             "PRW0001 main.recipe:8:3");
  BOOST_TEST(problems(placing(".", room("A", "cell", 0) + room("B", "cell", 2), maps)).empty());
}

BOOST_AUTO_TEST_CASE(a_sloping_well_opens_only_into_the_cells_that_it_meets) {
  const Files well{
      {"well.recipe",
       "Tile\n  placement = Fixture\n  host = Floor\n  Geometry\n    Wedge W\n      operation = Subtract\n"
       "      surface = rock\n      size = F3(1, 5, 5)"}};
  const Model model =
      model_of(placing(".",
                       "  Place\n    tile = well\n    at = I2(0, 1)\n    size = I2(1, 5)\n" + kUpper +
                           "\n      |.\n      |\n      |\n      |\n      |\n      |.",
                       well));
  BOOST_TEST_REQUIRE(model.openings.size() == 1U);
  BOOST_TEST((model.openings[0].bounds == Bounds3{{{0, 4, 6}, {1, 5, 6}}}));
}

BOOST_AUTO_TEST_CASE(a_marker_of_the_class_start_comes_first) {
  const Model model = model_of(
      placing("ab", symbol("a", "Marker Key") + symbol("b", "Marker Hero\n      class = \"Start\"")));
  BOOST_TEST(model.markers.at(0).name == "Hero");
}

BOOST_AUTO_TEST_CASE(a_marker_stands_on_the_highest_surface_of_its_storey_with_typed_properties) {
  const std::string marker =
      "Marker M\n      class = \"loot\"\n      size = F3(1, 2, 3)\n      Properties\n        a = \"true\"\n"
      "        b = TRUE\n        c = Host.height * 2\n    ";
  const Model model = model_of(placing("m", symbol("m", marker + place_of("crate")) + kUpper + "."));
  CHECK_LIST(model.markers.at(0).position, 0.5, 0.9, 0.5);
  BOOST_TEST((model.markers[0].size == Vector3{1, 2, 3}));
  BOOST_TEST((model.markers[0].properties == std::vector<Property>{{"a", "true"}, {"b", true}, {"c", 6.0}}));
  CHECK_LIST(problems(placing("m", symbol("m", "Marker M\n      Properties\n        a = iron"))),
             "PR0006 main.recipe:9:13");
}

BOOST_AUTO_TEST_CASE(what_cannot_be_reached_is_warned_of_at_its_character) {
  const std::string legend = symbol("s", "Marker Start") + symbol("g", "Marker Goal") +
                             symbol("c", "Marker Camera\n      reachable = false");
  BOOST_TEST(problems(placing("s.g#c", legend)).empty());
  CHECK_LIST(problems(placing("g#s", legend)), "PRW0009 main.recipe:17:6");
  CHECK_LIST(problems(placing("s.#.", legend)), "PRW0009 main.recipe:17:9");
  CHECK_CONTAINS(messages(placing("s", "  ceiling_height = 1.5\n" + legend)), "off the navigation mesh");
}

BOOST_AUTO_TEST_CASE(an_optional_place_gives_way_to_markers_and_to_the_ways_between_them) {
  const std::string crate = place_of("crate", "optional = true");
  const std::string legend =
      symbol("s", "Marker Start") + symbol("g", "Marker Goal\n    " + crate) + symbol("x", crate);
  const auto crates = [&](const std::string& rows) {
    BOOST_TEST(problems(placing(rows, legend)).empty());
    const Model model = model_of(placing(rows, legend));
    const std::string cells = fmt::format("{}", fmt::join(model.blocking, ""));
    return std::lround((3.0 * static_cast<double>(std::ranges::count(cells, '.')) - air_of(model)) / 0.9);
  };
  BOOST_TEST(crates("s.x.g") == 0);
  BOOST_TEST(crates("s.x.g/.....") == 1);
  BOOST_TEST(crates("s.x.g/.###./..xx.") == 2);
  BOOST_TEST(crates("sxxxg.x") == 1);
}

BOOST_AUTO_TEST_CASE(random_storeys_with_holes_and_many_lights_are_closed_with_the_volume_of_their_cells) {
  const Files lamp{
      {"lamp.recipe",
       "Tile\n  placement = Fixture\n  host = Floor\n  Attachment A\n    position = F3(0.5, 1, 0.5)\n  Light "
       "L\n    attach = A\n"
       "    range = 2\n  Geometry\n    Wedge W\n      surface = iron\n      size = F3(0.5, 0.4, 1)"}};
  for (int seed = 0; seed < 8; ++seed) {
    Random random(seed);
    std::string text = symbol("o", "floor = none") + symbol("l", "tile = lamp");
    std::array<int, 48> top{};  // of the air in each column, in metres
    double volume = 0;
    for (int storey = 0; storey < 3; ++storey) {
      text += fmt::format("  Storey S{}\n    elevation = {}\n    Grid", storey, 4 * storey + 4);
      for (std::size_t cell = 0; cell < top.size(); ++cell) {
        const char key = random.pick(std::string(top[cell] > 0 ? "#.loo" : "#.l"));
        text += (cell % 8 == 0 ? "\n      |" : "") + std::string(1, key);
        if (key == '#') continue;
        volume += key == 'o' ? 4 * storey + 7 - top[cell] : key == 'l' ? 2.9 : 3;
        top[cell] = 4 * storey + 7;
      }
      text += "\n";
    }
    const Model model = model_of(placing("#", text, lamp), {.level = {.chunk_side = 3 + seed}});
    BOOST_TEST((is_closed(triangles_of(model)) && is_closed(triangles_of(model.collision))));
    CHECK_NEAR(air_of(model), volume, 1e-3);
  }
}

BOOST_AUTO_TEST_CASE(a_program_can_give_spaces_tiles_and_entities_with_no_cells) {
  Project project(memory_reader(with_plain_tiles(kPlaced)));
  Report report;
  Kit kit(project, report);
  const LevelLayout layout{
      .width = 4,
      .depth = 2,
      .spaces = {{{{0, 0, 0}, {csg::snap(2.7), csg::snap(4), csg::snap(1.2)}},
                  Lining::all(kit.tile("rock")->surface)}},
      .tiles = {{kit.tile("crate"), Placement::on_floor({0, 0, 0})}},
      .entities = {{.marker = {"Top", {0.5, 0, 0.5}}, .storey = Entity::Storey{0, 4, 4}}}};
  const Model model = build_level(kit, layout);
  CHECK_NEAR(air_of(model), 2.7 * 4 * 1.2 - 0.9, 1e-5);
  CHECK_LIST(model.blocking, "...#", "####");
  CHECK_LIST(model.markers.at(0).position, 0.5, 0.9, 0.5);
  CHECK_NEAR(area_of(triangles_of(model.navigation)), 1.2 * 0.7 + 0.5 * 0.5, 1e-5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
