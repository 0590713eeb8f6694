#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <numbers>

#include "geometry/level/instances.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_parts)

std::string holding(const std::string& block, const std::string& fields, const std::string& host = "Floor") {
  return fmt::format(
      "Tile\n  placement = Fixture\n  host = {}\n  Geometry\n    {} Leaf\n      position = F3(0.1, 0.2, "
      "0.3)\n      {}\n"
      "      Wedge W\n        surface = iron\n        surface_up = Host.floor\n        size = F3(0.8, 0.1, "
      "0.4)\n",
      host, block, fields);
}

/// The middle of all that is drawn in one surface, weighted by area, and that area.
Eigen::Vector4d moments_of(Model model, const std::string& surface) {
  for (const PropInstance& instance : model.instances)
    model.chunks.push_back(transformed(model.props[instance.prop], instance));
  Eigen::Vector4d sum = Eigen::Vector4d::Zero();
  for (const Triangle& t : triangles_of(model, surface))
    sum += Eigen::Vector4d(((t[0] + t[1] + t[2]) / 3).homogeneous()) * area_of({t});
  return sum;
}

BOOST_AUTO_TEST_CASE(on_every_host_a_part_lies_where_the_same_group_would) {
  for (int seed = 0; seed < 18; ++seed) {
    Random random(seed);
    const std::string host = std::array{"Floor", "Wall", "Ceiling"}.at(seed % 3);
    const std::string fields = fmt::format(
        "rotation = F3({}, {}, 0)\n      scale = F3({}, 1, 0.7)\n      anchor = Base\n      position = "
        "F3(0.5, 1, -0.5)",
        seed % 2 * random.between(0, 30), random.between(0, 359), random.pick(std::array{1, -1}));
    const std::string legend = symbol("a", fmt::format("Place\n      tile = thing\n      {}",
                                                       host == "Wall" ? "sides = East" : "facing = West"));
    const auto built = [&](const std::string& block, const std::string& more) {
      std::string text = holding(block, fields + more, host);
      text.erase(text.find("      position"), 35);
      return model_of(
          {{"main.recipe", map_of("..../...a/....", legend) +
                               (host == "Wall" ? "" : "  Grid More\n    |.....\n    |.....\n    |.....")},
           {"thing.recipe", text}});
    };
    for (const std::string surface : {"iron", "slab"}) {
      const Eigen::Vector4d wanted = moments_of(built("Group", ""), surface);
      for (const std::string motion : {"", "\n      motion = Swing"})
        BOOST_TEST((moments_of(built("Part", motion), surface) - wanted).norm() < 2e-3,
                   seed << surface << motion);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_mirrored_door_swings_the_mirrored_way_and_each_has_a_name_of_its_own) {
  const std::string door = symbol("d", "Place Door\n      tile = door");
  const Model model = model_of(
      {{"main.recipe", map_of("dd", door + "  Room R\n    map = one\n    at = I2(2, 0)\n    mirror = true")},
       {"one.recipe", map_of("d", door)},
       {"door.recipe", holding("Part", "motion = Swing")}});
  BOOST_TEST_REQUIRE(model.parts.size() == 3U);
  CHECK_LIST((std::vector{model.parts[0].name, model.parts[1].name, model.parts[2].name}), "Door.Leaf",
             "Door.Leaf_2", "R.Door.Leaf");
  CHECK_LIST(model.parts[2].position, 2.9, 0.2, 0.3);
  CHECK_LIST(model.parts[0].behaviour.axis, 0, 1, 0);
  CHECK_LIST(model.parts[2].behaviour.axis, 0, -1, 0);
  BOOST_TEST(model.props.size() == 2U);
  CHECK_NEAR(volume_of(triangles_of(*model.parts[2].collider)), 0.8 * 0.1 * 0.4 / 2, 1e-6);
  CHECK_NEAR(volume_of(triangles_of(model.collision)), -9, 1e-6);
}

BOOST_AUTO_TEST_CASE(a_parts_own_scale_mirrors_its_motion) {
  const auto axis_of = [](const std::string& fields) {
    return model_of({{"main.recipe", holding("Part", "scale = F3(-1, 1, 1)\n      " + fields)}})
        .parts.at(0)
        .behaviour.axis;
  };
  CHECK_LIST(axis_of("motion = Swing"), 0, -1, 0);
  CHECK_LIST(axis_of("motion = Swing\n      axis = X"), 1, 0, 0);
  CHECK_LIST(axis_of("motion = Slide\n      axis = X"), -1, 0, 0);
  CHECK_LIST(axis_of("motion = Slide"), 0, 1, 0);
}

BOOST_AUTO_TEST_CASE(a_part_is_an_obstacle_unless_it_is_a_gate_or_does_not_collide) {
  const auto across = [](const std::string& fields) {
    return model_of({{"main.recipe", map_of("./d/.", symbol("d", "tile = door"))},
                     {"door.recipe", holding("Part", "scale = F3(1, 20, 0.25)\n      " + fields)}});
  };
  BOOST_TEST(islands(across("").navigation) == 2);
  BOOST_TEST(islands(across("motion = Slide").navigation) == 2);
  BOOST_TEST(islands(across("motion = Slide\n      collide = None").navigation) == 1);
  const Model gated = across("nav = Gate");
  BOOST_TEST(islands(gated.navigation) == 1);
  const std::vector<Triangle> triangles = triangles_of(gated.navigation);
  double blocked = 0;
  for (std::size_t i = 0; i < triangles.size(); ++i)
    blocked += gated.gates[i] == 0 ? area_of({triangles[i]}) : 0;
  CHECK_NEAR(blocked, 0.5 * (0.25 + 0.1 + 0.25), 1e-6);
}

nlohmann::json gltf_of(const std::string& glb) {
  return nlohmann::json::parse(glb.substr(20, glb.find("BIN", 20) - 24));
}

BOOST_AUTO_TEST_CASE(the_files_have_its_node_its_animation_its_collider_and_its_gate) {
  const Folder folder(
      with_plain_tiles({{"main.recipe", map_of("./d/.", symbol("d", "tile = door"))},
                        {"door.recipe", holding("Part",
                                                "scale = F3(1, 20, 0.25)\n      motion = Swing\n      travel "
                                                "= 200\n      seconds = 2\n      nav = Gate\n"
                                                "      Properties\n        key = \"iron\"")}}));
  folder.must("tilewright build main.recipe -o out --target godot");
  folder.validate_glbs("out");
  const nlohmann::json level = gltf_of(folder.read("out/main.glb"));
  const nlohmann::json& animation = level.at("animations").at(0);
  const nlohmann::json& node = level["nodes"][animation["channels"][0]["target"]["node"].get<int>()];
  BOOST_TEST(node["extras"]["properties"]["key"] == "iron");
  BOOST_TEST(level["nodes"][node["children"][0].get<int>()]["name"] == "LeafCollider-colonly");
  const nlohmann::json& times = level["accessors"][animation["samplers"][0]["input"].get<int>()];
  BOOST_TEST((times["count"] == 4 && times["max"][0] == 2));
  for (const std::string file : {"out/main_nav.glb", "out/main_collision.glb"})
    BOOST_TEST(gltf_of(folder.read(file))["nodes"].at(1)["extras"]["part"] == "Leaf");
  BOOST_TEST(nlohmann::json::parse(folder.read("out/main.json"))["parts"] ==
             nlohmann::json::parse(R"([{"name": "Leaf",
    "position": [0.1, 0.2, 1.3], "rotation": [0, 0, 0, 1], "motion": "swing", "axis": [0, 1, 0], "travel": 200, "seconds": 2,
    "nav": "gate", "properties": {"key": "iron"}}])"));
  BOOST_TEST((folder.has("out/door.glb") && !folder.has("out/door.png")));
}

BOOST_AUTO_TEST_CASE(a_little_scenery_is_merged_and_much_is_stored_once) {
  const auto hall = [](int side) {
    return with_plain_tiles(
        {{"main.recipe", map_of(fmt::format("{}", fmt::join(std::vector(side, std::string(side, 'b')), "/")),
                                symbol("b", "tile = ball"))},
         {"ball.recipe",
          "Tile\n  placement = Fixture\n  host = Ceiling\n  Geometry\n    Part P\n      collide = None\n"
          "      Sphere S\n        surface = iron"}});
  };
  BOOST_TEST(model_of(hall(3)).instances.empty());
  const Folder folder(hall(40));
  folder.must("tilewright build main.recipe -o nodes\ntilewright build main.recipe -o three --target three");
  folder.validate_glbs("three");
  folder.must("tilewright build main.recipe -o webp --target three --images webp");
  BOOST_TEST(gltf_of(folder.read("webp/main.glb"))["extensionsRequired"].get<std::set<std::string>>() ==
             (std::set<std::string>{"EXT_mesh_gpu_instancing", "EXT_texture_webp"}));
  BOOST_TEST(folder.read("nodes/main.glb").size() < 300'000U);
  BOOST_TEST(gltf_of(folder.read("nodes/main.glb"))["nodes"].size() == 9U + 1600);
  const nlohmann::json three = gltf_of(folder.read("three/main.glb"));
  int copies = 0;
  for (const nlohmann::json& node : three["nodes"]) {
    if (node.contains("extensions"))
      copies += three["accessors"][node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"]
                                       .get<int>()]["count"]
                    .get<int>();
  }
  BOOST_TEST(copies == 1600);
}

BOOST_AUTO_TEST_CASE(a_part_that_moves_cannot_be_inside_another) {
  CHECK_CONTAINS(messages(with_plain_tiles({{"main.recipe", holding("Part", "Use U\n        tile = door")},
                                            {"door.recipe", holding("Part", "motion = Swing")}})),
                 "cannot be inside another");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
