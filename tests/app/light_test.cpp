#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/baked.hpp"
#include "tests/support/folder.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_light)

Files lit_room(const std::string& members = "  Lighting") {
  return {{"grey.recipe", tile(8, 8, "  Surface\n    color = #bcbcbc")},
          {"lamp.recipe",
           lamp_at(1.5, "range = 6\n    flicker = 0.1\n    direction = F3(1, -1, 0)\n    cone = 170")},
          {"prop.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"},
          {"prop.recipe",
           floor_fixture("  Geometry\n    Mesh It\n      path = \"prop.obj\"\n      surface = grey")},
          {"room.recipe",
           grey_room("l..p,/.p..,/@...,",
                     members + "\n" + symbol(",", "ceiling = none") + symbol("@", "marker = \"start\""),
                     {"lamp", "prop"})}};
}

nlohmann::json gltf_in(const std::string& glb) {
  std::uint32_t length = 0;
  std::memcpy(&length, &glb.at(12), sizeof length);
  return nlohmann::json::parse(glb.substr(20, length));
}

BOOST_AUTO_TEST_CASE(the_bytes_are_the_same_at_any_thread_count) {
  const Folder folder(lit_room("  Lighting\n  Sun\n  Sky"));
  for (const std::string threads : {"1", "2", "5"})
    folder.must(fmt::format("tilewright build room.recipe --chunk 2 -o out{0} --threads {0}", threads));
  BOOST_TEST(folder.has("out1/room_light0.hdr"));
  BOOST_TEST((folder.contents("out1") == folder.contents("out2")));
  BOOST_TEST((folder.contents("out1") == folder.contents("out5")));
  folder.validate_glbs("out1");
}

BOOST_AUTO_TEST_CASE(the_glb_says_where_each_node_has_its_light) {
  const Folder folder(lit_room("  Lighting\n  Sun\n    direction = F3(0, -1, 0)"));
  folder.must("tilewright build room.recipe -o out --light draft");
  const nlohmann::json gltf = gltf_in(folder.read("out/room.glb"));
  std::set<nlohmann::json> rects;
  std::vector<std::string> lights;
  for (const nlohmann::json& node : gltf["nodes"]) {
    if (node.contains("mesh")) BOOST_TEST(node["extras"]["lightmap"] == 0);
    if (node["extras"].contains("lightmap_rect")) rects.insert(node["extras"]["lightmap_rect"]);
    if (!node["extras"].value("baked", false)) continue;
    lights.push_back(gltf["extensions"]["KHR_lights_punctual"]["lights"]
                         [node["extensions"]["KHR_lights_punctual"]["light"].get<int>()]["type"]);
    const Eigen::Vector3d shines =
        Eigen::Quaterniond(node["rotation"].get<std::vector<double>>().data()) * -Eigen::Vector3d::UnitZ();
    BOOST_TEST(shines.isApprox(Eigen::Vector3d(lights.size() == 1 ? 1 : 0, -1, 0).normalized(), 1e-5));
  }
  BOOST_TEST(rects.size() == 2U);
  CHECK_LIST(lights, "spot", "directional");
  const nlohmann::json lighting = nlohmann::json::parse(folder.read("out/room.json"))["lighting"];
  BOOST_TEST(lighting["quality"] == "draft");
  for (const std::string file :
       {lighting["lightmaps"][0], lighting["directions"][0], lighting["flicker"][0], lighting["probes"]})
    BOOST_TEST(folder.has("out/" + file));
}

BOOST_AUTO_TEST_CASE(the_light_is_baked_again_only_when_it_may_have_changed) {
  const Folder folder(lit_room());
  const auto stamp_after = [&](const std::string& edit) {
    return folder
        .must(edit +
              " && tilewright build room.recipe -o out >/dev/null && stat -c '%i %y' out/room_light0.hdr")
        .out;
  };
  const std::string first = stamp_after("true");
  BOOST_TEST(stamp_after("sed -i 's/start/begin/; s/|@.../|.@../' room.recipe") == first);
  CHECK_CONTAINS(folder.read("out/room.json"), "begin");
  std::set<std::string> stamps{first};
  for (const char* edit : {"sed -i s/bcbcbc/bc8080/ grey.recipe", "sed -i s/170/60/ lamp.recipe",
                           "sed -i 's/v 0 1 0/v 0 2 0/' prop.obj",
                           "sed -i 's/  Lighting/&\\n  Sky/' room.recipe", "rm out/room_probes.bin"})
    BOOST_TEST(stamps.insert(stamp_after(edit)).second, edit);
  folder.must("tilewright build room.recipe -o fresh");
  BOOST_TEST((folder.contents("out") == folder.contents("fresh")));

  folder.must("tilewright build room.recipe -o out --light off");
  BOOST_TEST(!folder.has("out/room_light0.hdr"));
  BOOST_TEST(!nlohmann::json::parse(folder.read("out/room.json")).contains("lighting"));
}

BOOST_AUTO_TEST_CASE(a_build_without_a_cache_replaces_its_own_light_but_no_other_file) {
  const Folder folder(lit_room());
  folder.must(
      "tilewright build room.recipe -o out --no-cache && tilewright build room.recipe -o out --no-cache "
      "--light draft");
  folder.write("mine/room_probes.bin", "my own");
  BOOST_TEST(folder.run("tilewright build room.recipe -o mine").status == 1);
  BOOST_TEST(folder.read("mine/room_probes.bin") == "my own");
}

BOOST_AUTO_TEST_CASE(a_baked_level_may_have_any_number_of_lights) {
  Files files = lit_room();
  files["room.recipe"] = grey_room("lllll/lllll/lllll", "", {"lamp"});
  const Folder folder(files);
  CHECK_CONTAINS(folder.must("tilewright build room.recipe -o out").err, "lights");
  BOOST_TEST(folder.must("tilewright build room.recipe -o out --light draft").err == "");
  BOOST_TEST(gltf_in(folder.read("out/room.glb"))["meshes"].size() == 1U);
}

BOOST_AUTO_TEST_CASE(daylight_that_would_not_show_is_warned_of) {
  const auto said = [](const std::string& blocks) {
    return messages({{"main.recipe", grey_room(".", blocks)}, *lit_room().find("grey.recipe")});
  };
  CHECK_CONTAINS(said("  Sky"), "Lighting");
  CHECK_CONTAINS(said("  Lighting\n  Sun\n    direction = F3(1, 3, 1)"), "shines upwards");
  BOOST_TEST(said("  Lighting\n  Sun\n    direction = F3(1, -3, 1)") == "");
}

BOOST_AUTO_TEST_CASE(what_cannot_be_baked_is_said) {
  const Folder folder(lit_room());
  CHECK_CONTAINS(folder.must("tilewright build room.recipe -o out --mesh obj").err, "room.recipe:5:3");
  BOOST_TEST(folder.must("tilewright build room.recipe -o out --mesh obj --light off").err == "");
  CHECK_CONTAINS(folder.must("tilewright build grey.recipe -o out --light final").err,
                 "--light has no effect");
  CHECK_LIST(problems(Files{{"main.recipe", grey_room(".", "  Sun\n    direction = F3(0, 0, 0)")},
                            *lit_room().find("grey.recipe")}),
             "PR0006 main.recipe:6:17");
  CHECK_LIST(problems(Files{{"main.recipe", grey_room(".", "  cell = 20\n  Lighting\n    texels = 128")},
                            *lit_room().find("grey.recipe")}),
             "PR0010 main.recipe:6:3");
}

BOOST_AUTO_TEST_CASE(a_piece_gets_a_second_uv_set_on_request) {
  const Folder folder(lit_room());
  folder.must("tilewright build prop.recipe -o plain && tilewright build prop.recipe -o out --lightmap-uvs");
  for (const std::string file : {"prop.glb", "grey.glb"}) {
    const auto has_uvs = [&](const std::string& from) {
      return gltf_in(folder.read(from + file))["meshes"][0]["primitives"][0]["attributes"].contains(
          "TEXCOORD_1");
    };
    BOOST_TEST(has_uvs("out/"));
    BOOST_TEST(!has_uvs("plain/"));
  }
  folder.validate_glbs("out");
}

BOOST_AUTO_TEST_CASE(a_preview_shows_the_albedo_times_the_irradiance_over_pi_and_no_other_light) {
  Files files = lit_room();
  files["room.recipe"] =
      grey_room("@..", "  Lighting\n    exposure = 1\n    bounces = 0\n    ambient = #ff0000\n" +
                           symbol("@", "marker = \"start\""));
  const Folder folder(files);
  for (const std::string light : {"draft", "final", "off"}) {
    folder.must("tilewright preview room.recipe -o a.png --size 32x32 --light " + light);
    const int red = static_cast<int>(std::lround(255 * (1.055 * std::pow(kGrey / kPi, 1 / 2.4) - 0.055)));
    const Texel seen = texel(folder.image("a.png"), 16, 16);
    BOOST_TEST(distance(seen, {red, 0, 0, 255}) <= 2, light << ": " << seen[0] << " for " << red);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
