#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "geometry/level/instances.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_prop)

const std::string kQuad = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

Files with_prop(const std::string& obj, const std::string& fields = "") {
  return with_plain_tiles(
      {{"main.recipe",
        tile(8, 8,
             "  blocking = true\n  Noise N\n  Geometry\n    Mesh Sign\n      path = \"props/sign.obj\"\n" +
                 fields)},
       {"props/sign.obj", obj},
       {"props/sign.mtl", "newmtl paint\r\nKd 1 0.5 0\r\n"}});
}

BOOST_AUTO_TEST_CASE(a_prop_keeps_its_uvs_and_gets_tangents_that_follow_them) {
  const auto first_vertex = [](const std::string& face) {
    return model_of(with_prop(kQuad + face)).props.at(0).primitives.at(0).vertices.at(0);
  };
  CHECK_LIST(first_vertex("f 1/1 2/2 3/3").uv, 0, 1);
  CHECK_LIST(first_vertex("f 1/1 2/2 3/3").tangent, 1, 0, 0, 1);
  CHECK_LIST(first_vertex("f 1/2 2/1 3/4 # mirrored").tangent, -1, 0, 0, -1);
  CHECK_LIST(first_vertex("f -4 -3 -2").normal, 0, 0, 1);
}

BOOST_AUTO_TEST_CASE(a_prop_wears_its_own_materials_unless_a_surface_is_named) {
  const std::string obj = "mtllib sign.mtl\nusemtl paint\n" + kQuad + "f 1 2 3 4";
  CHECK_LIST(model_of(with_prop(obj)).surfaces.back().colour, 1, 0.5, 0, 1);
  BOOST_TEST(model_of(with_prop(obj, "      surface = oak")).surfaces.back().name == "oak");
}

BOOST_AUTO_TEST_CASE(a_prop_is_stored_once_and_faces_the_room_unmirrored_on_every_wall) {
  Files files = with_prop(kQuad + "f 1 2 3 4",
                          "      position = F3(0.1, 1, -0.1)\n      scale = 0.5\n      repeat = I3(1, 2, "
                          "1)\n      spacing = F3(0, 1, 0)");
  files["rock.recipe"] = std::exchange(files["main.recipe"], map_of("."));
  const Model model = model_of(files);
  BOOST_TEST(model.props.size() == 1U);
  BOOST_TEST_REQUIRE(model.instances.size() == 8U);
  for (const PropInstance& instance : model.instances) {
    const Eigen::Affine3f transform = transform_of(instance);
    const Eigen::Vector3f middle = transform * Eigen::Vector3f(0.8F, 0, 0.8F);
    CHECK_NEAR(transform.linear().determinant(), 0.125, 1e-6);
    CHECK_NEAR(middle.x(), 0.5, 1e-6);
    CHECK_NEAR(middle.z(), 0.5, 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(bad_numbers_and_indices_are_located_in_the_obj) {
  CHECK_LIST(problems(with_prop(kQuad + "f 1 2 5\nf 1/9 2/1 -5/1\nf 0 1 2//1")), "PR0006 props/sign.obj:9:7",
             "PR0006 props/sign.obj:10:3", "PR0006 props/sign.obj:10:11", "PR0006 props/sign.obj:11:3",
             "PR0006 props/sign.obj:11:7");
  CHECK_LIST(problems(with_prop("v 1 abc 0\nv 1,5 0 nan")), "PR0006 props/sign.obj:1:5",
             "PR0006 props/sign.obj:2:3", "PR0006 props/sign.obj:2:9");

  CHECK_CONTAINS(messages(with_prop(kQuad)), "no faces");
}

BOOST_AUTO_TEST_CASE(an_mtl_is_never_misread_in_silence) {
  const auto with_mtl = [](const std::string& name, const std::string& mtl) {
    Files files = with_prop("mtllib sign.mtl\nusemtl " + name + "\n" + kQuad + "f 1 2 3");
    files["props/sign.mtl"] = mtl;
    return files;
  };
  CHECK_LIST(problems(with_mtl("a", "newmtl a\nKd 0,5 1 1\nkd 1 1 1\nKe 1")), "PR0006 props/sign.mtl:2:4");
  CHECK_LIST(problems(with_mtl("a", "")), "PRW0001 props/sign.obj:2:8");
  const Files spaced =
      with_mtl("Dark Iron", "newmtl Dark\nKd 1 1 1\nnewmtl Dark Iron \nKd 0 0.5 0 # green\n");
  BOOST_TEST(problems(spaced).empty());
  CHECK_LIST(model_of(spaced).surfaces.back().colour, 0, 0.5, 0, 1);
}

const std::string kFace = "f 1/1 2/2 3/3 4/4\n";

Files with_material(const std::string& lines, const Files& more = {}) {
  Files files = with_prop("mtllib sign.mtl\nusemtl m\n" + kQuad + kFace);
  files["props/sign.mtl"] = "newmtl m\n" + lines;
  files.insert(more.begin(), more.end());
  return files;
}

Surface material(const std::string& lines, const Files& more = {}) {
  return model_of(with_material(lines, more)).surfaces.back();
}

const Files kPictures{{"props/leaf.png", png_of(2, 1, {0, 200, 0, 255, 0, 0, 0, 0})},
                      {"props/glass.png", png_of(1, 1, {0, 0, 200, 100})}};

BOOST_AUTO_TEST_CASE(a_concave_face_keeps_its_area_and_its_side) {
  // An L of three unit squares, from the corner at which a fan would leave it.
  const Model model =
      model_of(with_prop("v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6"));
  const std::vector<Triangle> triangles = triangles_of(Model{.chunks = model.props});
  CHECK_NEAR(area_of(triangles), 3, 1e-6);
  for (const Triangle& t : triangles) BOOST_TEST((t[1] - t[0]).cross(t[2] - t[0]).z() > 0);
}

BOOST_AUTO_TEST_CASE(files_as_modellers_export_them_are_read) {
  Files files = with_prop("mtllib Wine Rack.mtl\nusemtl m\n" + kQuad + "f 1 2 \\\r\n 3 4");
  files["props/Wine Rack.mtl"] = "newmtl m\nKd 0.25";
  BOOST_TEST(problems(files).empty());
  CHECK_LIST(model_of(files).surfaces.back().colour, 0.25, 0.25, 0.25, 1);
  std::string disc;
  std::string face = "f";
  for (int i = 0; i < 300; ++i) {
    disc += fmt::format("v {} {} 0\n", std::cos(i * M_PI / 150), std::sin(i * M_PI / 150));
    face += fmt::format(" {}", i + 1);
  }
  CHECK_NEAR(area_of(triangles_of(Model{.chunks = model_of(with_prop(disc + face)).props})),
             150 * std::sin(M_PI / 150), 1e-4);
}

BOOST_AUTO_TEST_CASE(a_missing_file_is_looked_for_beside_the_obj_and_then_named_in_a_warning) {
  BOOST_TEST(problems(with_material("map_Kd D:\\scans\\Leaf.png", kPictures)).empty());
  CHECK_TEXEL(texel(*material("map_Kd /home/art/leaf.png", kPictures).images.at(Usage::BaseColor), 0, 0), 0,
              200, 0, 255);
  CHECK_LIST(problems(with_material("map_Kd bark.png")), "PRW0001 props/sign.mtl:2:8");
  CHECK_CONTAINS(messages(with_material("map_Kd bark.png")), "bark.png");
  const Files lost = with_prop("mtllib gone.mtl\n" + kQuad + kFace);
  CHECK_LIST(problems(lost), "PRW0001 props/sign.obj:1:8");
  CHECK_CONTAINS(messages(lost), "gone.mtl");
}

BOOST_AUTO_TEST_CASE(gloss_repeats_and_unset_colours_are_as_the_modeller_showed_them) {
  BOOST_TEST(material("Ns 1000").roughness == 0);
  BOOST_TEST(material("Ns 10\nPr 0").roughness == 0);
  CHECK_NEAR(material("Ns 250").roughness, 0.5, 1e-9);
  CHECK_LIST(material("Ns 250").colour, 0.6, 0.6, 0.6, 1);
  const Model model = model_of(with_material("map_Kd -s 3 1 1 -o 0.5 0 0 leaf.png", kPictures));
  for (const Vertex& vertex : model.props.at(0).primitives.at(0).vertices)
    CHECK_NEAR(vertex.uv[0], 0.5 + 3 * vertex.position[0], 1e-6);
}

BOOST_AUTO_TEST_CASE(a_smoothing_group_shares_normals_across_its_edges) {
  const auto normals_on_fold = [](const std::string& group) {
    std::set<Float3> normals;
    const Model model =
        model_of(with_prop("v 0 0 0\nv 0 1 0\nv 1 0 -1\nv -1 0 -1\ns " + group + "\nf 1 3 2\nf 1 2 4"));
    for (const Vertex& vertex : model.props.at(0).primitives.at(0).vertices) {
      if (vertex.position[0] == 0) normals.insert(vertex.normal);
    }
    return normals;
  };
  BOOST_TEST(normals_on_fold("off").size() == 2U);
  for (const Float3& normal : normals_on_fold("2")) CHECK_NEAR(normal[2], 1, 1e-6);
}

nlohmann::json gltf_of(const Files& files) {
  const Folder folder(files);
  folder.must("tilewright build main.recipe -o out");
  folder.validate_glbs("out");
  const std::string glb = folder.read("out/main.glb");
  nlohmann::json json;
  std::istringstream(glb.substr(20)) >> json;
  return json;
}

BOOST_AUTO_TEST_CASE(alpha_emission_and_vertex_colours_reach_the_glb) {
  BOOST_TEST(gltf_of(with_material("map_Kd leaf.png", kPictures))["materials"].back()["alphaMode"] == "MASK");
  const nlohmann::json lamp =
      gltf_of(with_material("map_Kd glass.png\nKe 2 1 0\nmap_Ke leaf.png", kPictures))["materials"].back();
  BOOST_TEST(lamp["alphaMode"] == "BLEND");
  BOOST_TEST(lamp["emissiveFactor"] == nlohmann::json({1.0, 0.5, 0.0}));
  BOOST_TEST(lamp["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] == 2);
  BOOST_TEST(lamp.contains("emissiveTexture"));
  const Files scan = with_prop("v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3");
  CHECK_CONTAINS(gltf_of(scan)["meshes"].dump(), "COLOR_0");
  CHECK_LIST(Float3(model_of(scan).props.at(0).primitives.at(0).colours.at(0)), 1, 0, 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
