#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/meshes.hpp"

#include <nlohmann/json.hpp>

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_tiled)

const std::string kMap = "Map\n  wall = rock\n  floor = slab\n  ceiling = slab\n  layout = maps/m.tmx\n";

std::string property(const std::string& name, const std::string& value) {
  return fmt::format(R"(<property name="{}" value="{}"/>)", name, value);
}

/// Tiles 0 to 3: rock, slab, a raised oak floor, and a lamp.
const std::string kTileset = fmt::format(
    R"(<tileset name="kit" tilewidth="8" tileheight="8"><tile id="0"><properties>{}</properties></tile>
<tile id="1"><properties>{}</properties></tile><tile id="2"><properties>{}{}{}</properties></tile>
<tile id="3"><properties>{}</properties></tile></tileset>)",
    property("recipe", "rock"), property("recipe", "slab"), property("Recipe", "oak"),
    property("floor_height", "0.25"), property("loot", "3"), property("recipe", "lamp"));

std::string tmx(const std::string& body, const std::string& attributes = "") {
  return fmt::format(R"(<map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8" {}>
<tileset firstgid="1" source="../kit.tsx"/>
{}</map>)",
                     attributes, body);
}

std::string layer(const std::string& cells, const std::string& encoding = R"(encoding="csv")") {
  return fmt::format(R"(<layer width="4" height="3"><data {}>{}</data></layer>)", encoding, cells);
}

Files project(const std::string& map) {
  return with_plain_tiles({{"main.recipe", kMap},
                           {"maps/m.tmx", map},
                           {"kit.tsx", kTileset},
                           {"lamp.recipe", "Tile\n  placement = Fixture\n  Geometry\n" +
                                               box("Post", "Add", "iron", {0.4, 0, 0.4}, {0.2, 1, 0.2})}});
}

const std::string kCells = "1,1,1,0, 1,2,3,2, 0,2,1,1";

BOOST_AUTO_TEST_CASE(a_map_saved_by_tiled_in_each_encoding_gives_the_level_of_its_grid) {
  const Folder folder(project(""));
  folder.write(
      "main.recipe",
      "Map\n  wall = rock\n  floor = slab\n  ceiling = slab\n  Symbol\n    keys = \"o\"\n    tile = oak\n    "
      "floor_height = 0.25\n"
      "  Symbol\n    keys = \"@\"\n    marker = \"spawn\"\n  Grid\n    |####\n    |#@o.\n    |#.##\n");
  folder.must("tilewright build main.recipe -o grid");
  for (const std::string encoding : {"", "csv", "base64", "zlib", "gzip", "zstd"}) {
    // Tiled saves every layer in the encoding of the last one that it read.
    const std::string attributes = encoding.empty() ? ""
                                   : encoding == "csv" || encoding == "base64"
                                       ? "encoding=\"" + encoding + "\""
                                       : R"(encoding="base64" compression=")" + encoding + "\"";
    folder.write(
        "maps/source.tmx",
        tmx(layer(kCells) + R"(<objectgroup><object id="1" name="spawn" x="12" y="12"/></objectgroup>)" +
            layer("", attributes)));
    for (const std::string extension : {"tmx", "tmj"}) {
      folder.write("main.recipe", kMap.substr(0, kMap.size() - 4) + extension);
      folder.must(
          fmt::format("HOME=$PWD QT_QPA_PLATFORM=offscreen tiled --export-map {} maps/source.tmx "
                      "maps/m.{}\ntilewright build main.recipe -o painted",
                      extension == "tmx" ? "tmx" : "json", extension));
      if (encoding != "csv") CHECK_CONTAINS(folder.read("maps/m." + extension), encoding);
      BOOST_TEST((folder.contents("painted") == folder.contents("grid")), encoding << " " << extension);
    }
  }
}

BOOST_AUTO_TEST_CASE(objects_bring_their_class_rotation_size_and_typed_properties_in_both_formats) {
  const Folder folder(project(tmx(layer("2,2,2,2, 2,2,2,2, 2,2,2,2") + R"(<objectgroup>
<object id="1" name="Ogre" type="monster" x="12" y="12" rotation="90"><properties>
<property name="health" type="int" value="30"/><property name="speed" type="float" value="1.5"/>
<property name="asleep" type="bool" value="true"/><property name="says" value="12"/>
</properties><point/></object>
<object id="2" name="Trap" x="8" y="0" width="16" height="8"/></objectgroup>)")));
  folder.write("json.recipe", kMap.substr(0, kMap.size() - 4) + "tmj");
  folder.must("HOME=$PWD QT_QPA_PLATFORM=offscreen tiled --export-map json maps/m.tmx maps/m.tmj");
  for (const std::string name : {"main", "json"}) {
    BOOST_TEST(folder.must(fmt::format("tilewright build {}.recipe -o out", name)).err.find("warning") ==
               std::string::npos);
    // Clockwise from South, seen from above, is West.
    BOOST_TEST(nlohmann::json::parse(folder.read("out/" + name + ".json"))["markers"] ==
               nlohmann::json::parse(R"([
      {"name": "Ogre", "position": [1.5, 0, 1.5], "class": "monster", "facing": 270, "size": null,
       "properties": {"health": 30, "speed": 1.5, "asleep": true, "says": "12"}},
      {"name": "Trap", "position": [2, 0, 0.5], "class": "", "facing": 0, "size": [2, 3, 1], "properties": {}}])"));
  }
}

BOOST_AUTO_TEST_CASE(a_tile_may_be_a_symbol_an_object_a_place_and_each_storey_has_its_layout) {
  Files files = project(tmx(R"(<tileset firstgid="9"><tile id="0"><properties>)" + property("symbol", "p") +
                            R"(</properties></tile><tile id="1"><properties>)" + property("floor", "none") +
                            "</properties></tile></tileset>" + layer("2,2,2,2, 2,2,2,2, 2,2,2,2") +
                            layer(fmt::format("{0},{0},0,0, 0,0,0,0, 0,0,0,0", 0xA0000009)) +
                            R"(<objectgroup><object x="16" y="8" width="16" height="16"><properties>)" +
                            property("place", "edge") + property("Wide", "0.25") +
                            "</properties></object></objectgroup>"));
  files["maps/up.tmx"] =
      tmx(R"(<tileset firstgid="9"><tile id="0"><properties>)" + property("floor", "none") +
          "</properties></tile></tileset>" + layer("0,0,0,0, 0,0,0,0, 9,2,0,0"));
  files["edge.recipe"] =
      "Tile\n  placement = Fixture\n  host = Floor\n  Parameter Wide\n    default = 0.5\n  Geometry\n    Box "
      "B\n"
      "      surface = iron\n      size = F3(Host.width, 1, Wide)";
  files["main.recipe"] += symbol("p", "Place\n      tile = edge\n      over = Area") +
                          "  Storey Up\n    elevation = 4\n    layout = maps/up.tmx";
  const Model model = model_of(files);
  // A clockwise quarter turn puts the tile's north edge in the east: 1 x 0.5 m. The object's is 2 x 0.25 m.
  CHECK_LIST(heights_over(model.collision, 1.7, 0.4), 1);
  CHECK_LIST(heights_over(model.collision, 1.3, 0.4), 0);
  CHECK_LIST(heights_over(model.collision, 3.7, 1.2), 1);
  CHECK_NEAR(volume_of(triangles_of(model.collision)), -(36 + 4 + 3 - 0.5 - 0.5), 1e-4);
}

BOOST_AUTO_TEST_CASE(the_exported_kit_can_be_painted_with) {
  Files files = project(tmx(layer("1,1,1,1, 1,2,2,1, 1,1,1,1")));
  files["maps/m.tmx"].replace(files["maps/m.tmx"].find("tsx"), 3, "tsj");
  const Folder folder(files);
  folder.must(
      "tilewright atlas rock.recipe slab.recipe lamp.recipe -o kit.tsj\ntilewright build main.recipe -o out");
  CHECK_CONTAINS(folder.read("out/main.json"), "\"#..#\"");
}

BOOST_AUTO_TEST_CASE(flip_bits_turn_a_tile_and_ids_count_from_their_own_tileset) {
  const std::string second = R"(<tileset firstgid="65"><tile id="7"><properties>)" +
                             property("marker", "far") + "</properties></tile></tileset>";
  const Files files =
      project(tmx(second + layer(fmt::format("{},{},0,72, 0,0,0,0, 0,0,0,0", 0xA0000003, 0x10000003))));
  const Model model = model_of(files);
  CHECK_LIST(model.blocking, "..#.", "####", "####");
  BOOST_TEST(model.markers.at(0).position == (Vector3{3.5, 0, 0.5}), kEach);
  CHECK_CONTAINS(messages(files), "cannot be walked to");
  // Turned clockwise, the image's top left lies at the cell's top right, and its U runs down the map.
  const Vertex turned = vertex_at(model, {0.9, 0.25, 0.2}, {0, 1, 0}).value();
  CHECK_NEAR(turned.uv[0] - std::floor(turned.uv[0]), 0.2, 1e-5);
  CHECK_NEAR(turned.uv[1] - std::floor(turned.uv[1]), 0.1, 1e-5);
  CHECK_LIST(turned.tangent, 0, 0, 1, 1);
  CHECK_LIST(vertex_at(model, {1.9, 0.25, 0.2}, {0, 1, 0}).value().tangent, 1, 0, 0, 1);
  CHECK_LIST(problems(project(tmx(layer("2147483649,2,0,0, 0,0,0,0, 0,0,0,0")))), "PRW0001 maps/m.tmx:3:30");
}

BOOST_AUTO_TEST_CASE(in_all_eight_orientations_a_fixture_and_the_floor_under_it_move_together) {
  // Where the tile's own point (0.3, 0.1) lands for each value of the three bits.
  const std::array<std::array<double, 2>, 8> places{
      {{0.3, 0.1}, {0.1, 0.3}, {0.3, 0.9}, {0.1, 0.7}, {0.7, 0.1}, {0.9, 0.3}, {0.7, 0.9}, {0.9, 0.7}}};
  for (std::uint32_t bits = 0; bits < 8; ++bits) {
    const auto painted = [bits](std::uint32_t id) {
      return layer(fmt::format("0,0,0,0, 0,{},0,0, 0,0,0,0", bits << 29U | id));
    };
    Files files = project(tmx(painted(2) + painted(4)));
    files["lamp.recipe"] =
        "Tile\n  placement = Fixture\n  Attachment A\n    position = F3(0.3, 0, 0.1)\n  Geometry\n" +
        box("Shelf", "Add", "iron", {0.25, 1, 0.05}, {0.1, 0.1, 0.1});
    const Model model = model_of(files);
    const Eigen::Vector3d at(1 + places.at(bits)[0], 0, 1 + places.at(bits)[1]);
    BOOST_TEST((Eigen::Vector3d(model.effects.attachments.at(0).position.data()) - at).norm() < 1e-9);
    BOOST_TEST(vertex_at(model, at + Eigen::Vector3d(0, 1.1, 0), {0, 1, 0}).has_value());
    const Vertex floor = vertex_at(model, at, {0, 1, 0}).value();
    CHECK_NEAR(floor.uv[0] - std::floor(floor.uv[0]), 0.3, 1e-5);
    CHECK_NEAR(floor.uv[1] - std::floor(floor.uv[1]), 0.1, 1e-5);
    BOOST_TEST(floor.tangent[3] == (std::popcount(bits) % 2 == 0 ? 1 : -1));
    BOOST_TEST(is_closed(triangles_of(model)));
  }
}

BOOST_AUTO_TEST_CASE(an_infinite_map_spans_its_chunks_and_objects_move_with_it) {
  std::string cells = "2";
  for (int i = 1; i < 256; ++i) cells += ",0";
  const Model model = model_of(project(tmx(
      fmt::format(
          R"(<group offsetx="8"><layer><data encoding="csv"><chunk x="-16" y="-16" width="16" height="16">{0}</chunk>
<chunk x="16" y="0" width="16" height="16">{0}</chunk></data></layer><objectgroup><object class="chest" gid="2" x="128" y="8" width="8" height="8"/></objectgroup></group>)",
          cells),
      R"(infinite="1")")));
  BOOST_TEST(model.blocking.size() == 32U);
  BOOST_TEST(model.blocking[0] == "." + std::string(47, '#'));
  BOOST_TEST(model.blocking[16].find('.') == 32U);
  BOOST_TEST(model.markers.at(0).name == "chest");
  BOOST_TEST(model.markers.at(0).position == (Vector3{32.5, 0, 16.5}), kEach);
}

BOOST_AUTO_TEST_CASE(a_fixture_on_an_upper_layer_stands_on_the_floor_below) {
  const Model model = model_of(project(tmx(layer(kCells) + layer("0,0,0,0, 0,0,4,0, 0,0,0,0"))));
  BOOST_TEST(vertex_at(model, {2.5, 1.25, 1.5}, {0, 1, 0}).has_value());
  CHECK_NEAR(area_of(triangles_of(model, "oak")), 1 - 0.04, 1e-6);
}

BOOST_AUTO_TEST_CASE(a_bad_layout_gets_a_located_error) {
  const auto first = [](const std::string& map) { return problems(project(map)).at(0); };
  BOOST_TEST(first(tmx(layer("1,2,1"))) == "PR0006 maps/m.tmx:3:30");
  BOOST_TEST(first(tmx(layer("AQAAAA==", R"(encoding="base64")"))) == "PR0006 maps/m.tmx:3:30");
  BOOST_TEST(first(tmx(layer("AQAAAA==", R"(encoding="base64" compression="zlib")"))) ==
             "PR0006 maps/m.tmx:3:30");
  CHECK_CONTAINS(messages(project(tmx(layer("AA==", R"(encoding="base64" compression="lz4")")))), "'lz4'");
  CHECK_CONTAINS(messages(project(tmx(layer("9,2,1,1,1,1,1,1,1,1,1,1")))), "column 0 of row 0, with id 9");
  BOOST_TEST(first(tmx(R"(<layer width="2000" height="1"><data/></layer>)")) == "PR0010 maps/m.tmx:3:2");
  BOOST_TEST(first(tmx(R"(<tileset firstgid="9" source="gone.tsx"/>)")) == "PR0008 maps/m.tmx:3:2");
  BOOST_TEST(first("<map>\n<layer").starts_with("PR0001 maps/m.tmx:2:"));
  Files both = project(tmx(layer(kCells)));
  both["main.recipe"] += "  Grid\n    |.\n";
  CHECK_LIST(problems(both), "PR0007 main.recipe:5:12");
}

const std::string kOpenFloor = layer("2,2,2,2, 2,2,2,2, 2,2,2,2");

std::string objects(const std::string& list) { return "<objectgroup>" + list + "</objectgroup>"; }

BOOST_AUTO_TEST_CASE(a_polygon_or_a_line_marks_the_middle_of_its_points) {
  const Model model = model_of(project(tmx(kOpenFloor + objects(R"(
<object name="trap" x="4" y="4"><polygon points="0,0 16,0 16,8 0,8"/></object>
<object name="beat" x="28" y="20"><polyline points="0,0 -8,-16"/></object>)"))));
  CHECK_LIST(model.markers.at(0).position, 1.5, 0, 1);
  CHECK_LIST(model.markers.at(1).position, 3, 0, 1.5);
}

BOOST_AUTO_TEST_CASE(a_tile_object_takes_its_tile_s_class_and_hangs_from_its_tileset_s_anchor) {
  for (const auto& [anchor, x, z] :
       {std::tuple("unspecified", 2.5, 1.5), {"center", 2.0, 2.0}, {"topright", 1.5, 2.5}}) {
    Files files = project(tmx(
        fmt::format(
            R"(<tileset firstgid="9" name="things" tilewidth="8" tileheight="8" objectalignment="{}"><tile id="0" type="Barrel"/></tileset>)",
            anchor) +
        kOpenFloor + objects(R"(<object gid="9" x="16" y="16" width="8" height="8"/>)")));
    const Marker marker = model_of(files).markers.at(0);
    BOOST_TEST(marker.name == "Barrel");
    CHECK_LIST(marker.position, x, 0, z);
  }
}

BOOST_AUTO_TEST_CASE(a_class_s_defaults_come_from_the_project_file_and_the_tile_s_own_win) {
  Files files = project(tmx(layer("1,2,1,2, 1,1,1,1, 1,1,1,1") +
                            objects(R"(<object name="a" x="4" y="4"/><object name="b" x="12" y="4"/>)")));
  files["kit.tsx"] = fmt::format(
      R"(<tileset name="kit" tilewidth="8" tileheight="8"><tile id="0" type="Ledge"><properties>{0}</properties></tile>
<tile id="1" type="Ledge"><properties>{0}{1}</properties></tile></tileset>)",
      property("recipe", "slab"), property("floor_height", "0.125"));
  files["keep.tiled-project"] = json_text(
      "{'propertyTypes': [{'name': 'Ledge', 'type': 'class', 'useAs': ['tile'], 'members': "
      "[{'name': 'floor_height', 'type': 'float', 'value': 0.75}]}]}");
  const Model model = model_of(files);
  BOOST_TEST(model.markers.at(0).position[1] == 0.75);
  BOOST_TEST(model.markers.at(1).position[1] == 0.125);
}

BOOST_AUTO_TEST_CASE(a_group_s_offset_moves_its_tiles_with_its_objects) {
  const Model model =
      model_of(project(tmx(R"(<group offsetx="8" offsety="16">)" + layer("3,0,0,0, 0,0,0,0, 0,0,0,0") +
                           objects(R"(<object name="exit" x="4" y="4"/>)") + "</group>")));
  CHECK_LIST(model.markers.at(0).position, 1.5, 0.25, 2.5);
  BOOST_TEST(model.blocking.at(2).at(1) == '.');
}

BOOST_AUTO_TEST_CASE(a_tile_object_that_stands_for_a_recipe_is_placed) {
  const Files files =
      project(tmx(kOpenFloor + objects(R"(<object gid="1" x="24" y="8" width="8" height="8"/>)")));
  BOOST_TEST(problems(files).empty());
  CHECK_LIST(model_of(files).blocking, "...#", "....", "....");
}

BOOST_AUTO_TEST_CASE(two_fixtures_on_one_cell_are_both_placed) {
  const std::string corner = ",0,0,0, 0,0,0,0, 0,0,0,0";
  Files files = project(tmx(
      fmt::format(
          R"(<tileset firstgid="9" name="more" tilewidth="8" tileheight="8"><tile id="0"><properties>{}</properties></tile></tileset>)",
          property("recipe", "crate")) +
      kOpenFloor + layer("4" + corner) + layer("9" + corner)));
  files["crate.recipe"] =
      "Tile\n  placement = Fixture\n  Geometry\n" + box("Lid", "Add", "oak", {0.1, 0, 0.1}, {0.2, 0.2, 0.2});
  const Model model = model_of(files);
  CHECK_NEAR(area_of(triangles_of(model, "iron")), 4 * 0.2 + 0.04, 1e-5);
  CHECK_NEAR(area_of(triangles_of(model, "oak")), 5 * 0.04, 1e-5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
