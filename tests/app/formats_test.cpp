#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_formats)

using Json = nlohmann::json;

Files mixed() {
  return with_plain_tiles(
      {{"textures/moss.vtex",
        vtex(16, 8, "{'type': 'noise', 'color': '#40a020'}, {'type': 'image', 'path': 'art/dot.png'}")},
       {"art/dot.png", png_of(1, 1, {200, 10, 10, 128})},
       {"maps/field.vmap",
        json_text("{'veduta': 'map/1', 'size': [2, 1], 'terrains': [{'key': 'm', 'name': 'moss', 'texture': "
                  "'moss'}], 'layers': [{'name': 'a', 'rows': ['m ']}]}")},
       {"rust.tgraph", graph(8, "{'id': 'n', 'type': 'constant', 'value': '=level'}", "baseColor",
                             "'parameters': [{'name': 'level', 'default': 0}],")},
       {"post.recipe", tile(8, 8,
                            "  Parameter Level\n    default = 0.5\n  Noise N\n  Geometry\n    Box B\n      "
                            "surface = rust\n      size = F3(1, Level, 1)")},
       {"level.recipe",
        map_of("g.", "  Symbol\n    keys = \"g\"\n    tile = textures/moss\n    blocking = true")}});
}

BOOST_AUTO_TEST_CASE(a_folder_that_mixes_the_formats_builds) {
  const Folder folder(mixed());
  folder.must("tilewright build . -o out --set level=1 --relief 8 --format vda");
  folder.validate_glbs("out");
  BOOST_TEST(Json::parse(folder.read("out/level.json"))["surfaces"].dump().find("textures/moss") !=
             std::string::npos);
  BOOST_TEST(texel(folder.image("out/rust.png"), 0, 0)[0] == 255);
  BOOST_TEST(Json::parse(folder.read("out/post.json"))["parameters"]["Level"] == "1");
  BOOST_TEST(folder.image("out/maps/field.png").width() == 32);
  CHECK_CONTAINS(folder.read("out/textures/moss.vda"),
                 R"("deps":["art/dot.png"],"kind":"texture","name":"moss","source":"textures/moss.vtex")");
  const std::string hash = folder
                               .must(
                                   "(printf 'veduta-cook/1\\nveduta-asset/0.7.0\\nsource maps/field.vmap "
                                   "%d\\n' $(wc -c < maps/field.vmap); cat maps/field.vmap) | sha256sum")
                               .out;
  CHECK_CONTAINS(folder.read("out/maps/field.vda"), hash.substr(0, 64));
}

BOOST_AUTO_TEST_CASE(pillow_decodes_our_dds_to_the_pixels_of_the_png) {
  const Folder folder(mixed());
  folder.must("tilewright build textures/moss.vtex -o out --format dds");
  BOOST_TEST(
      folder
          .must("/usr/bin/python3 -c \"from PIL import Image; print(Image.open('out/moss.dds').tobytes() == "
                "Image.open('out/moss.png').tobytes())\"")
          .out == "True\n");
  BOOST_TEST(folder.read("out/moss.dds").size() == 148U + 4 * (128 + 32 + 8 + 2 + 1));
}

BOOST_AUTO_TEST_CASE(an_image_cannot_be_reached_through_a_link_out_of_the_assets) {
  const Folder folder({{"assets/textures/a.vtex", vtex(1, 1, "{'type': 'image', 'path': 'link.png'}")},
                       {"secret.png", png_of(1, 1, {1, 2, 3, 4})}});
  folder.must("ln -s ../secret.png assets/link.png");
  CHECK_CONTAINS(folder.run("tilewright render assets/textures/a.vtex").err,
                 "a.vtex:1:79: layers[0].path: \"link.png\": it lies outside");
}

BOOST_AUTO_TEST_CASE(the_command_refuses_an_external_that_only_a_host_can_supply) {
  const Folder folder({{"a.tgraph", graph(4, "{'id': 'n', 'type': 'mesh_map'}")}});
  CHECK_CONTAINS(folder.run("tilewright validate a.tgraph").err,
                 "node 'n': 'meshmap:curvature' must be supplied by the host");
}

BOOST_AUTO_TEST_CASE(the_starter_library_builds_without_a_warning_or_a_seam) {
  const Folder folder;
  BOOST_TEST(folder
                 .must("tilewright init start; diff -r start \"$SOURCE/recipes\"; tilewright init start; "
                       "tilewright build start -o out --scale 0.25")
                 .err == "");
  const std::string findings =
      folder
          .must(
              "find start -name '*.recipe' ! -name legend.recipe ! -path '*/lib/*' ! -path '*/exports/*' "
              "-o -name '*.vtex' -o -name '*.tgraph' | "
              "xargs -n 1 tilewright inspect --root start")
          .out;
  CHECK_CONTAINS(findings, "findings");
  BOOST_TEST(findings.find("TEX_SEAM") == std::string::npos, findings);
  folder.write("start/dungeon.recipe", "mine");
  BOOST_TEST(folder.run("tilewright init start").status == 1);
  BOOST_TEST(folder.read("start/dungeon.recipe") == "mine");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
