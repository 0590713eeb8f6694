#include <fmt/format.h>

#include "geometry/level/instances.hpp"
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
  CHECK_CONTAINS(messages(with_prop("mtllib gone.mtl\n" + kQuad + "f 1 2 3")), "props/gone.mtl");
  CHECK_CONTAINS(messages(with_prop(kQuad)), "no faces");
}

BOOST_AUTO_TEST_CASE(an_mtl_is_never_misread_in_silence) {
  const auto with_mtl = [](const std::string& name, const std::string& mtl) {
    Files files = with_prop("mtllib sign.mtl\nusemtl " + name + "\n" + kQuad + "f 1 2 3");
    files["props/sign.mtl"] = mtl;
    return files;
  };
  CHECK_LIST(problems(with_mtl("a", "newmtl a\nKd 0,5 1 1\nkd 1 1 1\nKe 1")), "PR0006 props/sign.mtl:2:4",
             "PR0006 props/sign.mtl:3:1", "PR0006 props/sign.mtl:4:1");
  CHECK_LIST(problems(with_mtl("a", "")), "PRW0001 props/sign.obj:2:8");
  const Files spaced =
      with_mtl("Dark Iron", "newmtl Dark\nKd 1 1 1\nnewmtl Dark Iron \nKd 0 0.5 0 # green\n");
  BOOST_TEST(problems(spaced).empty());
  CHECK_LIST(model_of(spaced).surfaces.back().colour, 0, 0.5, 0, 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
