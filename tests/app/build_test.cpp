#include <fmt/format.h>
#include <tiny_obj_loader.h>
#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_build)

using Json = nlohmann::json;

Files sample() {
  return with_plain_tiles(
      {{"walls/niche.recipe", tile(150, 100,
                                   "  name = \"A \\\"</niche>\"\n  blocking = true\n  coverage = I2(2, 3)\n  "
                                   "material = paint/ember\n  Pattern P\n    Voronoi\n  Height H\n    source "
                                   "= P.height\n    Blur\n  Geometry\n" +
                                       box("Hole", "Subtract", "oak", {0.25, 1, 0}, {0.5, 1, 0.25}))},
       {"paint.recipe",
        "Material ember\n  Noise N\n    type = Perlin\n  Surface\n    color = Mix(Red, Gold, N)\n    "
        "emission = N\nMaterial glass\n  Surface\n    color = Cyan\n    opacity = 0.5"},
       {"water_wheel.recipe",
        tile(8, 8,
             "  Noise N\n  Animation\n    frames = 3\n  Attachment stone_col\n  Light water_wheel\n    "
             "attach = stone_col\n    color = #ff9a45\n    intensity = 3\n"
             "  Particles Smoke\n    attach = stone_col\n  Geometry\n" +
                 box("Pane", "Add", "paint/glass", {0, 0, 0}, {1, 1, 0.1}) +
                 "    Mesh Flag\n      path = flag.obj\n      rotation = F3(10, 20, 30)")},
       {"flag.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
       {"ring.recipe", "Sdf ring\n  Shape S\n    Ellipse\n  Output\n    coverage = S"},
       {"ghost.recipe", tile(8, 8, "  placement = Fixture\n  Noise N")},
       {"level.recipe",
        map_of("#!#/.w@",
               "  Symbol\n    keys = \"!\"\n    tile = walls/niche\n  Symbol\n    keys = \"w\"\n    tile = "
               "water_wheel\n  Symbol\n    keys = \"@\"\n    marker = \"spawn\"")}});
}

Json gltf_of(const std::string& glb) {
  std::uint32_t length = 0;
  std::memcpy(&length, &glb.at(12), 4);
  return Json::parse(glb.substr(20, length));
}

double obj_volume(const std::filesystem::path& path) {
  tinyobj::ObjReader reader;
  BOOST_TEST_REQUIRE(reader.ParseFromFile(path.string()));
  BOOST_TEST(reader.Warning() == "");
  for (const tinyobj::material_t& material : reader.GetMaterials())
    BOOST_TEST(exists(path.parent_path() / material.diffuse_texname));
  std::vector<Triangle> triangles;
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    const auto corner = [&](std::size_t i) {
      return Eigen::Vector3f(
                 &reader.GetAttrib().vertices[std::size_t{3} * shape.mesh.indices[i].vertex_index])
          .cast<double>()
          .eval();
    };
    for (std::size_t i = 0; i < shape.mesh.indices.size() && !shape.name.starts_with("flag"); i += 3)
      triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
  }
  return volume_of(triangles);
}

BOOST_AUTO_TEST_CASE(a_tile_gets_its_maps_mesh_and_manifest_and_so_do_its_surfaces) {
  const Folder folder(sample());
  folder.must("tilewright build walls/niche.recipe --root . -o out");
  std::vector<std::string> names;
  for (const auto& [name, bytes] : folder.contents("out")) names.push_back(name);
  CHECK_LIST(names, "oak.glb", "oak.json", "oak.png", "oak_h.png", "oak_n.png", "oak_orm.png",
             "walls/niche.glb", "walls/niche.json", "walls/niche.png", "walls/niche_e.png",
             "walls/niche_h.png", "walls/niche_n.png", "walls/niche_orm.png");
  const Json manifest = Json::parse(folder.read("out/walls/niche.json"));
  BOOST_TEST(manifest["tilewright"] == "asset/1");
  BOOST_TEST(manifest["name"] == "A \"</niche>");
  BOOST_TEST(manifest["size"] == Json({300, 300}));
  BOOST_TEST(manifest["files"]["normal"] == "niche_n.png");
  BOOST_TEST((folder.image("out/walls/niche_h.png").format() == Format::Rgba16));
}

BOOST_AUTO_TEST_CASE(every_glb_passes_the_khronos_validator_for_every_target) {
  const Folder folder(sample());
  folder.must(
      "for target in gltf godot unity blender three; do tilewright build . -o out/$target --target $target; "
      "done\n"
      "tilewright build . -o out/pixel --filter nearest --place ceiling --agent-radius 4\ntilewright build "
      "\"$SOURCE/recipes\" -o out/library --scale 0.125 --light draft");
  folder.validate_glbs("out");
  BOOST_TEST(gltf_of(folder.read("out/pixel/oak.glb"))["samplers"][0]["magFilter"] == 9728);
  BOOST_TEST(folder.has("out/unity/oak_unity_mask.png"));
  const auto intensity = [&](const std::string& target) {
    return gltf_of(folder.read("out/" + target +
                               "/level.glb"))["extensions"]["KHR_lights_punctual"]["lights"][0]["intensity"]
        .get<double>();
  };
  BOOST_TEST(intensity("gltf") == 3);
  CHECK_NEAR(intensity("godot"), 0.955, 1e-3);
  BOOST_TEST(intensity("blender") == 3 * 683);
}

BOOST_AUTO_TEST_CASE(a_level_holds_its_effects_as_nodes_with_no_accidental_import_hint) {
  const Folder folder(sample());
  folder.must("tilewright build level.recipe -o out\ntilewright build level.recipe -o godot --target godot");
  const Json gltf = gltf_of(folder.read("out/level.glb"));
  const Json& light = gltf["extensions"]["KHR_lights_punctual"]["lights"][0];
  CHECK_NEAR(light["color"][1].get<double>(), 0.323, 5e-4);
  CHECK_NEAR(light["color"][2].get<double>(), 0.060, 5e-4);
  BOOST_TEST(!gltf.contains("extensionsRequired"));
  std::vector<std::string> nodes;
  for (const Json& node : gltf["nodes"])
    nodes.push_back(node["name"].get<std::string>() +
                    (node.contains("extras") ? " " + node["extras"]["tilewright"].get<std::string>() : ""));
  CHECK_LIST(nodes, "Chunk0", "Flag", "WaterWheel light", "Smoke particles", "StoneCol attachment",
             "Spawn marker");
  CHECK_CONTAINS(gltf_of(folder.read("godot/level.glb"))["nodes"].dump(), "Collision-colonly");
  const Json manifest = Json::parse(folder.read("out/level.json"));
  BOOST_TEST(manifest["blocking"] == Json::array({"###", "..."}));
  BOOST_TEST(manifest["markers"][0]["position"] == Json({2.5, 0, 1.5}));
  BOOST_TEST(manifest["effects"]["particles"][0]["rate"] == 30);
  BOOST_TEST((folder.has("out/level_collision.glb") && folder.has("out/level_nav.glb")));
}

BOOST_AUTO_TEST_CASE(an_animated_tile_has_sheets_and_its_mesh_shows_frame_0) {
  const Folder folder(sample());
  folder.must("tilewright build water_wheel.recipe -o out\ntilewright render water_wheel.recipe");
  BOOST_TEST(folder.image("out/water_wheel.png").width() == 16);
  BOOST_TEST(folder.read("out/water_wheel.glb").find(folder.read("water_wheel-000.png")) !=
             std::string::npos);
}

BOOST_AUTO_TEST_CASE(every_obj_reads_back_with_the_right_volume_and_v_upwards) {
  Files files = sample();
  files["a b#.recipe"] = files["oak.recipe"];
  const Folder folder(files);
  folder.must("tilewright build . -o out --mesh obj --height 2");
  const std::map<std::string, double> volumes{
      {"walls/niche", 1.875}, {"rock", 2},  {"oak", 0.25},     {"a b#", 0.25},
      {"water_wheel", 0.35},  {"ghost", 0}, {"level", -9.025}, {"level_collision", -9.025}};
  for (const auto& [name, volume] : volumes)
    CHECK_NEAR(obj_volume(folder.path("out/" + name + ".obj")), volume, 1e-5);
  CHECK_CONTAINS(folder.read("out/walls/niche.mtl"), "map_Kd ../oak.png");
  // In glTF the top of a wall 2 m high has v = -1.
  CHECK_CONTAINS(folder.read("out/rock.obj"), "vt 1 2\n");
}

BOOST_AUTO_TEST_CASE(output_is_the_same_at_any_thread_count_target_locale_and_place) {
  const Folder folder;
  for (const auto& [name, text] : sample()) folder.write("recipes/" + name, text);
  folder.must("tilewright build recipes -o first --threads 1 --scale 2");
  const auto expected = folder.contents("first");
  const std::string comma = "LOCPATH=$PWD LC_ALL=de_DE.UTF-8 ";
  BOOST_TEST(folder.must("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8; " + comma + "env printf %.1f 1").out ==
             "1,0");
  for (const std::string variant :
       {"tilewright build recipes --threads 2", "tilewright build recipes --threads 3",
        "LOCPATH=$PWD LC_ALL=de_DE.UTF-8 tilewright build recipes --threads 8",
        "TILEWRIGHT_SIMD=scalar tilewright build recipes", "TILEWRIGHT_SIMD=sse4 tilewright build recipes",
        "TILEWRIGHT_SIMD=avx2 tilewright build recipes",
        "cp -r recipes moved; cd moved; tilewright build ."}) {
    folder.must(fmt::format("here=$PWD; rm -rf next; {} --scale 2 -o \"$here/next\"", variant));
    BOOST_TEST((folder.contents("next") == expected), variant);
  }
}

BOOST_AUTO_TEST_CASE(a_failed_build_names_its_cause_and_leaves_the_last_good_files) {
  const Folder folder({{"in/a.recipe", tile(8, 8, "  Noise N")},
                       {"in/b.recipe", tile(8, 8, "  Noise N")},
                       {"in/c.recipe", tile(256, 256, "  Noise N")}});
  folder.must("tilewright build in -o out");
  const auto before = folder.contents("out");
  const Outcome full = folder.run("ulimit -f 8; tilewright build in -o out --seed 2");
  BOOST_TEST(full.status == 1);
  CHECK_CONTAINS(full.err, "cannot write out/c");
  folder.write("in/b.recipe", "Tile\n  Nois N");
  const Outcome bad = folder.run("tilewright build in -o out --seed 2 || tilewright build in -o new");
  BOOST_TEST(bad.status == 1);
  CHECK_CONTAINS(bad.err, "in/b.recipe:2:3");
  BOOST_TEST((folder.contents("out") == before));
  BOOST_TEST(!folder.has("new"));
}

BOOST_AUTO_TEST_CASE(a_graph_that_is_only_a_part_is_left_to_the_graphs_that_use_it) {
  const std::string head = R"({"tilewright": "graph/1", "size": [8, 8], "nodes": [)";
  const Folder folder(
      {{"part.tgraph",
        head + R"({"id": "i", "type": "input"}, {"id": "o", "type": "output", "in": "i"}]})"}});
  CHECK_CONTAINS(folder.run("tilewright validate .").err, "has no default");
  folder.write("whole.tgraph",
               head + R"({"id": "g", "type": "graph", "path": "part.tgraph", "inputs": {"i": 1}},
                                         {"id": "o", "type": "output", "in": "g", "usage": "height"}]})");
  folder.must("tilewright build . -o out");
  BOOST_TEST((folder.has("out/whole_h.png") && !folder.has("out/part.json")));
}

BOOST_AUTO_TEST_CASE(two_assets_may_not_write_one_file) {
  const Folder folder({{"a.recipe", tile(8, 8, "  Noise N")}, {"a_n.recipe", tile(8, 8, "  Noise N")}});
  CHECK_CONTAINS(folder.run("tilewright validate .").err, "would both write a_n.png");
  BOOST_TEST(folder.run("tilewright build . -o out").status == 1);
}

BOOST_AUTO_TEST_CASE(inputs_are_never_overwritten_and_nothing_outside_the_root_is_read) {
  const std::string recipe = tile(8, 8, "  Noise N\n  material = secret");
  const Folder folder({{"in/a.recipe", recipe}, {"secret.recipe", "Material m\n  Surface\n    color = Red"}});
  folder.must("ln -s ../secret.recipe in/secret.recipe");
  CHECK_CONTAINS(folder.run("tilewright build in/a.recipe -o out").err, "outside the root");
  folder.must("ln -s secret.recipe secret.png");
  CHECK_CONTAINS(folder.run("tilewright render in/a.recipe --root . --output secret.png --force").err,
                 "one of the inputs");
  CHECK_CONTAINS(folder.run("tilewright render secret.recipe --root in").err, "not inside the root");
  folder.must("tilewright render secret.recipe --output colours.png");
  CHECK_CONTAINS(folder.run("tilewright render secret.recipe --palette colours.png --output colours.png").err,
                 "one of the inputs");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
