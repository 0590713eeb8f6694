#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/meshes.hpp"
#include "tilewright.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(pipeline_front_door)

Files keep() {
  return with_plain_tiles(
      {{"hall.recipe", map_of("#f#/...", "  Symbol\n    keys = \"f\"\n    tile = fire\n")},
       {"fire.recipe", tile(8, 8,
                            "  blocking = true\n  Animation\n    frames = 2\n  Parameter Heat\n    default = "
                            "0\n  Surface\n    color = Red\n"
                            "    emission = Heat\n    opacity = U < 0.5\n  Geometry\n    Mesh Urn\n      "
                            "path = \"urn.obj\"\n")},
       {"urn.obj", "mtllib urn.mtl\nusemtl clay\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"},
       {"urn.mtl", "newmtl clay\nmap_Kd clay.png"},
       {"clay.png", png_of(1, 1, {200, 90, 40, 255})}});
}

BOOST_AUTO_TEST_CASE(a_build_in_memory_has_the_bytes_of_the_command_s_and_only_planned_files) {
  const Folder folder(keep());
  const std::vector<std::pair<std::string, BuildOptions>> cases{
      {"", {}},
      {"--mesh obj --format dds --target blender",
       {.extra_format = ExtraFormat::Dds, .mesh_format = MeshFormat::Obj, .engine = Engine::Blender}},
      {"--scale 2 --seed 3 --normal-green down --relief 4",
       {.bake_level_offset = -1, .seed = 3, .green = Green::Down, .relief = 4}}};
  for (const auto& [flags, options] : cases) {
    folder.must("rm -rf out; tilewright build hall.recipe -o out " + flags);
    Baker baker(memory_reader(keep()));
    const BuildPlan plan = plan_build(baker, {"hall"}, options);
    BuiltFiles made = run_build(plan);
    BOOST_TEST((made == folder.contents("out")), flags);
    for (const PlannedFile& file : plan.files)
      BOOST_TEST((made.erase(file.path) == 1 || !file.certain), file.path);
    BOOST_TEST(made.empty());
  }
}

BOOST_AUTO_TEST_CASE(an_option_outside_its_limits_is_refused_before_any_work) {
  Baker baker(memory_reader(keep()));
  for (const BuildOptions& options :
       std::vector<BuildOptions>{{.wall_height = -1},
                                 {.wall_height = std::numeric_limits<double>::quiet_NaN()},
                                 {.relief = 257},
                                 {.chunk_side = 0},
                                 {.agent = {.radius = -1}},
                                 {.agent = {.height = 0}},
                                 {.agent = {.climb = 101}}}) {
    BOOST_CHECK_THROW(plan_build(baker, {"hall"}, options), Error);
  }
}

BOOST_AUTO_TEST_CASE(an_asset_is_its_alias_with_its_values) {
  Baker baker(memory_reader(keep()));
  BOOST_TEST(!run_build(plan_build(baker, {"fire", "fire"})).contains("fire_e.png"));
  const BuildPlan hot = plan_build(baker, {"hall", {"fire", {{"Heat", "1"}}}});
  BOOST_TEST(hot.report.diagnostics.format() == "");
  CHECK_CONTAINS(run_build(hot).at("hall.glb"), "emissiveTexture");
  const BuildPlan both = plan_build(baker, {"fire", {"fire", {{"Heat", "0.5"}}}});
  CHECK_CONTAINS(both.report.diagnostics.format(), "would both write fire.json");
  BOOST_CHECK_THROW(run_build(both), Error);
}

BOOST_AUTO_TEST_CASE(a_folder_is_built_once_and_loses_no_file) {
  const Folder folder(keep());
  const auto build = [&](int chunk_side) {
    return build_folder({.inputs = {folder.path("hall.recipe")}}, {.folder = folder.path("out")},
                        {.chunk_side = chunk_side});
  };
  BOOST_TEST(build(16).built == 5U);
  BOOST_TEST(build(16).up_to_date == 5U);
  BOOST_TEST(build(2).built == 5U);
  folder.write("other/hall.json", "{}");
  Baker baker(folder_reader(folder.path("")));
  const BuildPlan plan = plan_build(baker, {"hall"});
  BOOST_CHECK_THROW(run_build(plan, folder.path("other")), Error);
  BOOST_TEST(folder.contents("other").size() == 1U);
  run_build(plan, folder.path("other"), true);
  BOOST_TEST(folder.read("other/hall.glb") == run_build(plan).at("hall.glb"));
  BOOST_TEST(build_folder({.inputs = {folder.path("gone.recipe")}}, {.folder = folder.path("out")})
                 .diagnostics.has_errors());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
