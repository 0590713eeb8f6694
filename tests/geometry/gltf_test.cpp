#include <fmt/format.h>

#include <sstream>

#include "geometry/export/glb.hpp"
#include "runtime/codec/png.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {

BOOST_AUTO_TEST_SUITE(geometry_gltf)

/// A right triangle with legs of 1 in the XY plane, in a mirrored node inside a moved one.
const std::string kTriangleGltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
  "nodes": [{"translation": [0, 2, 0], "children": [1]}, {"scale": [-2, 1, 1], "mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
  "materials": [{"name": "paint", "doubleSided": true, "alphaMode": "MASK", "alphaCutoff": 0.3,
    "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 1], "metallicFactor": 0.75, "baseColorTexture": {"index": 0}}}],
  "textures": [{"source": 0}], "images": [{"uri": "skin%20one.png"}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
    {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36, "byteStride": 12}], "buffers": [{"uri": "a.bin", "byteLength": 36}]})";

Files with_gltf(const std::string& path, const std::string& bytes) {
  constexpr std::array<float, 9> kCorners{0, 0, 0, 1, 0, 0, 0, 1, 0};
  Image skin = Image::zeroed(Format::Rgba8, 2, 1);
  skin.texels()[0] = {9, 9, 9, 100};
  skin.texels()[1] = {9, 9, 9, 50};
  return with_plain_tiles(
      {{"main.recipe",
        tile(8, 8,
             "  placement = Fixture\n  host = Floor\n  Geometry\n    Mesh Banner\n      path = " + path)},
       {path, bytes},
       {"props/a.bin", std::string(reinterpret_cast<const char*>(kCorners.data()), sizeof kCorners)},
       {"props/skin one.png", encode_png(skin, Encoding::Srgb)}});
}

std::string gltf_problems(std::string text, const std::string& from, const std::string& to) {
  text.replace(text.find(from), from.size(), to);
  Project project(memory_reader(with_gltf("props/a.gltf", text)));
  Report report;
  const Blueprint blueprint(project, project.open("main.recipe", report)->assets.at(0), report);
  return report.diagnostics.format();
}

BOOST_AUTO_TEST_CASE(a_prop_keeps_its_nodes_transforms_and_its_material) {
  const Model model = model_of(with_gltf("props/a.gltf", kTriangleGltf));
  const std::vector<Triangle> triangles = triangles_of(Model{.chunks = model.props});
  BOOST_TEST_REQUIRE(triangles.size() == 1U);
  BOOST_TEST((triangles[0][0] + triangles[0][1] + triangles[0][2]).isApprox(Eigen::Vector3d(-2, 7, 0)));
  // A mirror does not turn it inside out.
  CHECK_LIST(Float3(model.props[0].primitives[0].vertices[0].normal), 0, 0, 1);
  const Surface& paint = model.surfaces.at(0);
  BOOST_TEST(paint.name == "props/a.gltf#paint");
  BOOST_TEST((paint.colour[1] == 0.5 && paint.metallic == 0.75 && paint.is_double_sided));
  BOOST_TEST(paint.images.at(Usage::BaseColor)->texels()[0][3] == 255);
  BOOST_TEST(paint.images.at(Usage::BaseColor)->texels()[1][3] == 0);
}

BOOST_AUTO_TEST_CASE(a_glb_that_was_written_reads_back_and_its_node_has_the_blocks_name) {
  const Model first = model_of(with_gltf("props/a.gltf", kTriangleGltf));
  std::ostringstream glb;
  write_glb(glb, first, std::vector<SurfaceMaps>(first.surfaces.size()));
  CHECK_CONTAINS(glb.str(), R"("name":"Banner")");
  const Model second = model_of(with_gltf("props/B.GLB", glb.str()));
  CHECK_NEAR(area_of(triangles_of(Model{.chunks = second.props})), 1, 1e-6);
  BOOST_TEST(second.surfaces.at(0).images.at(Usage::BaseColor)->width() == 2);
}

BOOST_AUTO_TEST_CASE(a_prop_too_small_for_floats_to_divide_is_its_own_hull) {
  std::string speck = kTriangleGltf;
  speck.replace(speck.find("[0, 2, 0]"), 9, "[0, 0, 0], \"scale\": [1e-42, 1e-42, 1e-42]");
  Files files = with_gltf("props/a.gltf", speck);
  files["main.recipe"] += "\n      collide = Hull\n";
  BOOST_TEST(model_of(files).instances.size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_damaged_file_is_refused_at_its_path) {
  CHECK_CONTAINS(gltf_problems(kTriangleGltf, "\"count\": 3", "\"count\": 4"), "past its data");
  CHECK_CONTAINS(gltf_problems(kTriangleGltf, "\"children\": [1]", "\"children\": [0]"), "not a tree");
  CHECK_CONTAINS(gltf_problems(kTriangleGltf, "\"mesh\": 0", "\"mesh\": 5"), "main.recipe:7:14");
  CHECK_CONTAINS(gltf_problems(kTriangleGltf, "a.bin", "../../../etc/passwd"), "not valid glTF");
  CHECK_CONTAINS(gltf_problems(kTriangleGltf, "\"scenes\"",
                               R"("extensionsRequired": ["KHR_draco_mesh_compression"], "scenes")"),
                 "needs KHR_draco");
  CHECK_CONTAINS(gltf_problems(kTriangleGltf, "skin%20one", "gone"), "there is no picture 'gone.png'");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tilewright::test
