#include <nlohmann/json.hpp>

#include "runtime/atlas/repak.hpp"
#include "runtime/baker.hpp"
#include "runtime/image/mips.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_atlas)

using Json = nlohmann::json;

std::string solid(int width, int height, const std::string& colour) {
  return vtex(width, height, fmt::format("{{'type': 'solid', 'color': '{}'}}", colour));
}

/// Every texel differs from its neighbours.
std::string speckled(int width, int height, int seed) {
  Random random(seed);
  std::vector<int> bytes(std::size_t{4} * width * height);
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = i % 4 == 3 ? 255 : random.between(0, 255);
  return png_of(width, height, bytes);
}

const std::string kWaves =
    tile(16, 16, "  Animation\n    frames = 8\n    fps = 12\n  Output\n    height = Fract(U + Time)");

std::map<std::string, int> ids_of(const Json& tileset) {
  std::map<std::string, int> ids;
  for (const Json& record : tileset["tiles"]) {
    for (const Json& property : record["properties"]) {
      if (property["name"] == "name") ids[property["value"]] = record["id"];
    }
  }
  return ids;
}

BOOST_AUTO_TEST_CASE(packed_rectangles_keep_their_gutters_apart_and_inside) {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    std::vector<Rect> sizes(random.between(1, 60));
    for (Rect& size : sizes) size = {0, 0, random.between(1, 70), random.between(1, 70)};
    const PackOptions options{random.between(0, 5), seed % 2 == 0 ? 1 : 4, seed % 3 == 0};
    const AtlasLayout layout = pack(sizes, options);
    const int g = options.gutter;
    for (const Rect& a : layout.areas) {
      BOOST_TEST_REQUIRE(
          (a.x >= g && a.y >= g && a.x + a.width + g <= layout.width && a.y + a.height + g <= layout.height));
      BOOST_TEST_REQUIRE((a.x % options.block + a.y % options.block == 0));
      BOOST_TEST_REQUIRE(std::ranges::count_if(layout.areas, [&](const Rect& b) {
                           return a.x - 2 * g < b.x + b.width && b.x - 2 * g < a.x + a.width &&
                                  a.y - 2 * g < b.y + b.height && b.y - 2 * g < a.y + a.height;
                         }) == 1);
    }
  }
  BOOST_CHECK_THROW(pack({{0, 0, 9000, 9000}, {0, 0, 9000, 9000}}, {}), Error);
}

BOOST_AUTO_TEST_CASE(a_gutter_keeps_tiles_pure_through_mip_2_in_every_map) {
  const auto flat = [](int r, int b) {
    return encode_png(*resized({.maps = {{Usage::BaseColor, std::make_shared<const Image>(
                                                                decode_png(png_of(1, 1, {r, 0, b, 255})))}}},
                               16, 16)
                           .maps.at(Usage::BaseColor),
                      Encoding::Linear);
  };
  const Folder folder({{"in/a.png", flat(255, 0)},
                       {"in/a_n.png", flat(255, 0)},
                       {"in/b.png", flat(0, 255)},
                       {"in/b_n.png", flat(0, 255)}});
  folder.must("tilewright atlas in -o set.tsj --gutter 4");
  const Json set = Json::parse(folder.read("set.tsj"));
  BOOST_TEST(Json({set["imagewidth"], set["imageheight"], set["margin"], set["spacing"]}) ==
             Json({48, 24, 4, 8}));
  for (const std::string name : {"set.png", "set_n.png"}) {
    const Image level = halve(halve(folder.image(name)));
    for (int i = 0; i < 12 * 6; ++i)
      CHECK_TEXEL(texel(level, i % 12, i / 12), i % 12 < 6 ? 255 : 0, 0, i % 12 < 6 ? 0 : 255, 255);
  }
}

BOOST_AUTO_TEST_CASE(pixi_draws_a_frame_of_a_mixed_atlas) {
  const Folder folder({{"in/ui/crest.png", speckled(13, 7, 1)},
                       {"in/waves.recipe", kWaves},
                       {"in/moss.vtex", solid(9, 20, "#208040")},
                       {"in/ramp.tgraph", graph(8, expression("n", "U"), "baseColor")}});
  folder.must("tilewright atlas in -o out/all.json");
  BOOST_TEST(folder.must("node \"$SOURCE/tests/tools/draw-frame.mjs\" out/all.json ui/crest drawn.png").out ==
             "waves 8\n");
  BOOST_TEST((folder.image("drawn.png") == folder.image("in/ui/crest.png")));
  const Json frames = Json::parse(folder.read("out/all.json"))["frames"];
  BOOST_TEST(frames.size() == 11U);
  const Json& moss = frames["moss"]["frame"];
  CHECK_TEXEL(texel(folder.image("out/all.png"), moss["x"], moss["y"]), 0x20, 0x80, 0x40, 255);
  CHECK_TEXEL(texel(folder.image("out/all_n.png"), moss["x"], moss["y"]), 128, 128, 255, 255);
}

BOOST_AUTO_TEST_CASE(tiled_draws_a_map_from_the_tileset) {
  const Folder folder(
      {{"in/a.png", speckled(16, 16, 1)},
       {"in/b.png", speckled(16, 16, 2)},
       {"in/c.png", speckled(16, 16, 3)},
       {"m.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="set.tsj"/><layer width="3" height="1"><data encoding="csv">3,1,2</data></layer></map>)"}});
  folder.must("tilewright atlas in -o set.tsj\nQT_QPA_PLATFORM=offscreen tmxrasterizer m.tmx drawn.png");
  for (int x = 0; const std::string name : {"c", "a", "b"})
    BOOST_TEST((folder.image("drawn.png").crop({16 * x++, 0, 16, 16}) == folder.image("in/" + name + ".png")),
               name);
}

BOOST_AUTO_TEST_CASE(ids_columns_and_added_properties_stay_when_recipes_come_and_go) {
  const Folder folder({{"moss.vtex", solid(16, 16, "#00ff00")},
                       {"sand.vtex", solid(8, 8, "#ffff00")},
                       {"waves.recipe", kWaves}});
  folder.must("tilewright atlas . -o set.tsj");
  Json before = Json::parse(folder.read("set.tsj"));
  int total = 0;
  for (const Json& frame : before["tiles"][ids_of(before).at("waves_0")]["animation"])
    total += frame["duration"].get<int>();
  BOOST_TEST(total == 667);
  before["tiles"][0]["properties"].push_back({{"name", "floor_height"}, {"type", "float"}, {"value", 0.5}});
  folder.write("set.tsj", before.dump());
  for (int i = 0; i < 9; ++i) folder.write(fmt::format("a{}.vtex", i), solid(4, 4, "#ff0000"));
  folder.must("rm sand.vtex; tilewright atlas . -o set.tsj");
  const Json after = Json::parse(folder.read("set.tsj"));
  for (const auto& [name, id] : ids_of(before)) BOOST_TEST(ids_of(after).at(name) == id);
  BOOST_TEST(ids_of(after).size() == 19U);
  BOOST_TEST(Json({after["columns"], after["tilewidth"]}) == Json({4, 16}));
  CHECK_CONTAINS(after["tiles"][0].dump(), "floor_height");
  folder.write("set.tsj", "{\"mine\": 1}");
  CHECK_CONTAINS(folder.run("tilewright atlas moss.vtex -o set.tsj").err, "ids cannot be kept");
  BOOST_TEST(folder.read("set.tsj") == "{\"mine\": 1}");
}

BOOST_AUTO_TEST_CASE(an_autotiles_wang_tiles_are_the_cells_that_a_terrain_map_draws) {
  const Folder folder(
      {{"textures/sea.vtex", vtex(24, 12, "{'type': 'image', 'path': 'art.png'}", "'autotile': true,")},
       {"art.png", speckled(24, 12, 5)}});
  folder.must("tilewright atlas textures -o set.tsj --gutter 0");
  const Json set = Json::parse(folder.read("set.tsj"));
  BOOST_TEST(set["tiles"].size() == 47U);
  BOOST_TEST(set["wangsets"][0]["wangtiles"].size() == 46U);
  for (const Json& wang : set["wangsets"][0]["wangtiles"]) {
    const auto key = [&](int k) { return wang["wangid"][k] == 1 ? '~' : ' '; };
    const std::string map = json_text(fmt::format(
        "{{'veduta': 'map/1', 'size': [3, 3], 'terrains': [{{'key': '~', 'name': 'sea', 'texture': 'sea'}}], "
        "'layers': [{{'name': 'ground', 'rows': ['{}{}{}', '{}~{}', '{}{}{}']}}]}}",
        key(7), key(0), key(1), key(6), key(2), key(5), key(4), key(3)));
    const Image drawn = [&] {
      Baker baker(memory_reader({{"m.vmap", map},
                                 {"textures/sea.vtex", folder.read("textures/sea.vtex")},
                                 {"art.png", folder.read("art.png")}}));
      return baker.bake(baker.compile("m")).images.begin()->second->to_rgba8();
    }();
    const int id = wang["tileid"];
    BOOST_TEST((drawn.crop({4, 4, 4, 4}) == folder.image("set.png").crop({id % 7 * 4, id / 7 * 4, 4, 4})),
               wang.dump());
  }
}

BOOST_AUTO_TEST_CASE(the_repak_hash_ignores_case_and_slash_direction) {
  BOOST_TEST(repak::hash("rui/example1/texture1") == 0xB8DA351F181FED1D);
  BOOST_TEST(repak::entry_hash("RUI\\Example1/texture1") == 0xA0C5D802);
}

BOOST_AUTO_TEST_CASE(a_repak_atlas_validates_and_unpacks_and_pillow_decodes_its_dds) {
  const Folder folder(
      {{"in/Odd One.png", speckled(13, 7, 1)},
       {"in/fade.vtex", vtex(32, 16, "{'type': 'gradient', 'from': '#ff8000', 'to': '#0080ff00'}")}});
  // Pillow reads block formats only under the older header.
  folder.write("decode.py", R"py(import io, sys
from PIL import Image
data = open(sys.argv[1], "rb").read()
code = {72: b"DXT1", 78: b"DXT5"}.get(data[128])
Image.open(io.BytesIO(data[:84] + code + data[88:128] + data[148:] if code else data)).convert("RGBA").save("pillow.png")
)py");
  folder.must("tilewright render in/fade.vtex -o fade.png");
  for (const std::string compression : {"none", "bc3", "bc1", "bc7"}) {
    const bool newer = compression == "bc3";
    folder.must(fmt::format(
        "tilewright atlas in -o pak/hud.json --format {} --compression {}\ntilewright validate pak/hud.json\n"
        "tilewright atlas --unpack pak/hud.json -o cut\n/usr/bin/python3 decode.py "
        "pak/assets/rui/hud.dds\ntest -d pak/rpaks",
        newer ? "repak-1.3" : "repak", compression));
    const Json entry =
        Json::parse(folder.read("pak/hud.json"))["files"].back()[newer ? "images" : "textures"][0];
    const Image theirs = folder.image("pillow.png").crop({entry["posX"], entry["posY"], 32, 16});
    const Image ours = folder.image("cut/fade.png");
    const Image source = folder.image("fade.png");
    for (int i = 0; i < 32 * 16; ++i) {
      Texel wanted = texel(source, i % 32, i / 32);
      if (compression == "bc1") wanted[3] = wanted[3] < 128 ? 0 : 255;
      const Texel found = texel(theirs, i % 32, i / 32);
      BOOST_TEST_REQUIRE(distance(found, texel(ours, i % 32, i / 32)) <= 1, compression);
      BOOST_TEST_REQUIRE(
          (wanted[3] == 0 ? found[3] : distance(found, wanted)) <= (compression == "none" ? 0 : 16),
          compression << " at " << i);
    }
    if (compression == "none")
      BOOST_TEST((folder.image("cut/odd_one.png") == folder.image("in/Odd One.png")));
  }
}

BOOST_AUTO_TEST_CASE(unpacking_refuses_a_dds_file_past_2_gib) {
  const Folder folder({{"a.vtex", solid(4, 4, "#ff0000")}});
  folder.must("tilewright atlas a.vtex -o hud.json --format repak\ntruncate -s 2049M assets/rui/hud.dds");
  const Outcome outcome = folder.run("tilewright atlas --unpack hud.json -o cut");
  BOOST_TEST(outcome.status == 1);
  CHECK_CONTAINS(outcome.err, "larger than 2048 MiB");
}

BOOST_AUTO_TEST_CASE(a_bad_repak_map_gets_repaks_message) {
  const Folder folder({{"a.vtex", solid(4, 4, "#ff0000")}, {"assets/junk.dds", std::string(200, 'x')}});
  folder.must("tilewright atlas a.vtex -o good.json --format repak");
  const Json good = Json::parse(folder.read("good.json"));
  const auto problem = [&](const std::string& pointer, const Json& value,
                           const std::string& command = "validate bad.json") {
    const Json change = value.is_null() ? Json{{"op", "remove"}, {"path", pointer}}
                                        : Json{{"op", "add"}, {"path", pointer}, {"value", value}};
    folder.write("bad.json", good.patch(Json::array({change})).dump());
    const Outcome outcome = folder.run("tilewright " + command);
    BOOST_TEST(outcome.status == 1, pointer);
    return outcome.err;
  };
  CHECK_CONTAINS(problem("/files/1/atlas", {}),
                 "Required field 'atlas' not found for uimg asset 'rui/atlas/good'. Exiting...");
  CHECK_CONTAINS(problem("/files/1/textures", 3),
                 "'textures' field is not of required type 'array' for uimg asset");
  CHECK_CONTAINS(problem("/files/1/textures/0/path", 3),
                 "'path' field is not of required type 'string' for a texture in uimg");
  CHECK_CONTAINS(problem("/files/1/textures/0/posY", {}),
                 "Required field 'posY' not found for texture 'a' in uimg asset");
  CHECK_CONTAINS(problem("/files/0", {}),
                 "Make sure that the txtr is above the uimg in your map file. Exiting...");
  CHECK_CONTAINS(problem("/files", 1), "'files' field is not of required type 'array'. Exiting...");
  CHECK_CONTAINS(problem("/files/0/path", "gone"),
                 "Failed to find texture source file assets/gone.dds. Exiting...");
  CHECK_CONTAINS(problem("/files/0/path", "junk"), "not a valid DDS file (invalid magic)");
  CHECK_CONTAINS(problem("/files/1/textures/0/width", 13), "lies outside the 16 x 16 image");
  CHECK_CONTAINS(problem("/files/1/textures/0/width", 0), "textures[0].width");
  CHECK_CONTAINS(problem("/files/1/textures/0/width", 4.0), "textures[0].width");
  Json twin = good["files"][1]["textures"][0];
  twin["path"] = "A";
  CHECK_CONTAINS(problem("/files/1/textures/1", twin), "the same hash");
  CHECK_CONTAINS(problem("/files/1/textures/0/path", "../up", "atlas --unpack bad.json -o cut"),
                 "cannot name a file");
}

BOOST_AUTO_TEST_CASE(an_atlas_never_replaces_a_picture_that_it_packs) {
  const Folder folder({{"hero.png", speckled(4, 4, 1)}});
  CHECK_CONTAINS(folder.run("tilewright atlas . -o hero.json").err, "one of the inputs");
  BOOST_TEST(folder.read("hero.png") == speckled(4, 4, 1));
}

BOOST_AUTO_TEST_CASE(compass_points_are_tiles_and_other_endings_are_maps_with_a_note) {
  const Folder folder;
  folder.must(
      "mkdir art; /usr/bin/python3 -c \"from PIL import Image\nfor n in 'wall wall_n wall_e wall_w door "
      "door_n'.split(): "
      "Image.new('RGB', (4, 4)).save(f'art/{n}.png')\"");
  const std::string note = folder.must("tilewright atlas art -o set.tsj").err;
  CHECK_CONTAINS(note, "art/door_n.png");
  BOOST_TEST(note.find("wall") == std::string::npos);
  const std::map<std::string, int> expected{
      {"door", 0}, {"wall", 1}, {"wall_e", 2}, {"wall_n", 3}, {"wall_w", 4}};
  BOOST_TEST((ids_of(Json::parse(folder.read("set.tsj"))) == expected));
}

BOOST_AUTO_TEST_CASE(new_tiles_are_numbered_as_people_count) {
  const Folder folder;
  for (const int number : {9, 10, 100}) {
    folder.write(fmt::format("art/fire{}.vtex", number), solid(4, 4, "#ff0000"));
    folder.write(fmt::format("art/walk{}.png", number), speckled(4, 4, number));
  }
  folder.must("tilewright atlas art -o set.tsj");
  const std::map<std::string, int> expected{{"fire9", 0}, {"fire10", 1}, {"fire100", 2},
                                            {"walk9", 3}, {"walk10", 4}, {"walk100", 5}};
  BOOST_TEST((ids_of(Json::parse(folder.read("set.tsj"))) == expected));
}

BOOST_AUTO_TEST_CASE(a_repak_map_may_have_windows_paths_or_no_files) {
  const Folder folder({{"dot.vtex", solid(4, 4, "#ff0000")}});
  folder.must("tilewright atlas dot.vtex -o pak/ui.json --format repak");
  Json map = Json::parse(folder.read("pak/ui.json"));
  map["assetsDir"] = R"(..\pak\assets\)";
  folder.write("pak/ui.json", map.dump());
  BOOST_TEST(folder.must("tilewright validate pak/ui.json").err == "");
  map.erase("files");
  folder.write("pak/ui.json", map.dump());
  CHECK_CONTAINS(folder.must("tilewright validate pak/ui.json").err, "warning");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
