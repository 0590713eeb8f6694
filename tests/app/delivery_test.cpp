// Pictures come in, and go out, as other programs see them.
#include <nlohmann/json.hpp>

#include "runtime/codec/decode.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_delivery)

using Json = nlohmann::json;

struct Glb {
  explicit Glb(std::string file) : bytes(std::move(file)) { std::istringstream(bytes.substr(20)) >> json; }

  [[nodiscard]] const Json& colour_texture(const std::string& material) const {
    const auto worn = std::ranges::find(json["materials"], material,
                                        [](const Json& each) { return each["name"].get<std::string>(); });
    return json["textures"][worn->at("pbrMetallicRoughness").at("baseColorTexture").at("index").get<int>()];
  }
  [[nodiscard]] int wrap(const std::string& material) const {
    return json["samplers"][colour_texture(material)["sampler"].get<int>()].value("wrapS", 10497);
  }
  [[nodiscard]] Image colour(const std::string& material) const {
    const Json& view =
        json["bufferViews"]
            [json["images"][colour_texture(material)["source"].get<int>()]["bufferView"].get<int>()];
    const std::size_t start =
        bytes.size() - (json["buffers"][0]["byteLength"].get<std::size_t>() + 3) / 4 * 4;
    return decode_image(bytes.substr(start + view.value("byteOffset", 0U), view["byteLength"]));
  }

  std::string bytes;
  Json json;
};

std::string wearing(const std::string& surface) {
  return "Tile\n  placement = Fixture\n  Geometry\n" +
         box("Board", "Add", surface, {0, 0, -0.1}, {2, 1, 0.1});
}

const std::string kBadge = vtex(8, 8, "{'type': 'rect', 'color': '#20c0e0', 'xy': [2, 2], 'size': [4, 4]}");

BOOST_AUTO_TEST_CASE(colour_is_bled_into_the_clear_texels_of_meshes_and_atlases) {
  const Folder folder({{"badge.vtex", kBadge}, {"board.recipe", wearing("badge")}});
  folder.must(
      "tilewright build . -o out; tilewright build . -o obj --mesh obj; tilewright atlas badge.vtex -o "
      "all.json");
  CHECK_TEXEL(texel(folder.image("out/badge.png"), 0, 0), 0, 0, 0, 0);
  CHECK_CONTAINS(folder.read("obj/board.mtl"), "map_Kd badge_frame0.png");
  for (const Image& image : {Glb(folder.read("out/board.glb")).colour("badge"),
                             folder.image("obj/badge_frame0.png"), folder.image("all.png")})
    CHECK_TEXEL(texel(image, 0, 0), 0x20, 0xc0, 0xe0, 0);
}

BOOST_AUTO_TEST_CASE(a_mesh_samples_an_asset_by_its_own_wrap) {
  const auto ramp = [](const std::string& wrap) {
    return graph(4, expression("n", "U"), "baseColor", "'wrap': '" + wrap + "',");
  };
  const Folder folder({{"fold.tgraph", ramp("mirror")},
                       {"a.recipe", wearing("fold")},
                       {"once.recipe", tile(8, 8, "  wrap = Clamp\n  Output\n    height = U")}});
  folder.must("tilewright build . -o out; tilewright build . -o godot --target godot");
  folder.validate_glbs("godot");
  BOOST_TEST(Glb(folder.read("out/a.glb")).wrap("fold") == 33648);
  BOOST_TEST(Glb(folder.read("out/once.glb")).wrap("once") == 33071);
  const Glb godot(folder.read("godot/a.glb"));
  BOOST_TEST(godot.wrap("fold") == 10497);
  const Image unfolded = godot.colour("fold");
  BOOST_TEST_REQUIRE(unfolded.width() == 8);
  for (int x = 0; x < 8; ++x)
    BOOST_TEST(texel(unfolded, x, 6) == texel(folder.image("out/fold.png"), std::min(x, 7 - x), 1), kEach);
}

BOOST_AUTO_TEST_CASE(the_texels_of_an_oblong_texture_are_square_on_a_mesh) {
  const Model model =
      model_of({{"main.recipe", wearing("band")},
                {"band.vtex", vtex(8, 32, "{'type': 'solid', 'color': '#808080'}", "'tiling': true,")}});
  const auto uv = [&](double x, double y) { return vertex_at(model, {x, y, 0.1}, {0, 0, 1}).value().uv; };
  CHECK_NEAR(8 * (uv(0.75, 0.25)[0] - uv(0.25, 0.25)[0]), 4, 1e-4);
  CHECK_NEAR(32 * (uv(0.25, 0.25)[1] - uv(0.25, 0.75)[1]), 4, 1e-4);
}

BOOST_AUTO_TEST_CASE(an_mtl_names_the_maps_that_its_target_reads) {
  const Folder folder(
      {{"grate.recipe", tile(2, 1,
                             "  Surface\n    color = #00ff00\n    roughness = U\n    metallic = U < 0.5\n    "
                             "opacity = U < 0.5\n  Output\n    height = U")}});
  folder.must("for t in gltf blender three godot; do tilewright build . -o $t --mesh obj --target $t; done");
  for (const std::string line :
       {"map_Bump -bm 1 grate_n.png", "map_Pr grate_roughness.png", "map_Pm grate_metallic.png"})
    CHECK_CONTAINS(folder.read("gltf/grate.mtl"), line);
  BOOST_TEST(texel(folder.image("gltf/grate_roughness.png"), 1, 0)[0] == 191);
  BOOST_TEST(texel(folder.image("blender/grate_roughness.png"), 1, 0)[0] == 224);  // 191 / 255 in sRGB
  // three.js multiplies the colour's alpha by the green of `map_d`.
  CHECK_CONTAINS(folder.read("three/grate.mtl"), "map_d grate_opacity.png");
  CHECK_TEXEL(texel(folder.image("three/grate_opacity.png"), 0, 0), 255, 255, 255, 255);
  CHECK_TEXEL(texel(folder.image("three/grate_opacity.png"), 1, 0), 0, 0, 0, 255);
  CHECK_CONTAINS(folder.read("godot/grate.mtl"), "map_Ns grate_roughness.png");
}

BOOST_AUTO_TEST_CASE(a_dds_file_has_the_mips_of_its_usage) {
  const Folder folder({{"bars.recipe", tile(2, 2,
                                            "  Surface\n    color = Mix(#000000, #ffffff, V < 0.5)\n    "
                                            "metallic = V < 0.5\n  Output\n    height = 0.5")}});
  folder.must(
      "tilewright build . -o out --format dds --target unity; tilewright render bars.recipe -o flat.dds");
  const auto last = [&](const std::string& file, std::size_t channel) {
    return int{static_cast<std::uint8_t>(folder.read(file).at(148 + 16 + channel))};
  };
  BOOST_TEST(last("out/bars.dds", 0) == 188);
  BOOST_TEST(last("flat.dds", 0) == 188);
  BOOST_TEST(last("out/bars_unity_mask.dds", 0) == 128);
  BOOST_TEST(last("out/bars_unity_mask.dds", 1) == 255);
}

BOOST_AUTO_TEST_CASE(green_is_down_when_the_graph_or_the_command_asks_and_not_turned_twice) {
  const Folder folder(
      {{"slope.tgraph",
        graph(8,
              expression("h", "V") + ", {'id': 'n', 'type': 'height_to_normal', 'in': 'h', 'green': 'down'}",
              "normal", "'wrap': 'clamp',")}});
  const auto green = [&](const std::string& options) {
    folder.must("tilewright build . -o out " + options);
    return texel(folder.image("out/slope_n.png"), 4, 4)[1];
  };
  // The ground rises down the image, so it faces up the image.
  BOOST_TEST(green("") < 120);
  BOOST_TEST(green("--normal-green down") < 120);
  BOOST_TEST(green("--target tecs") < 120);
  BOOST_TEST(green("--normal-green up") > 135);
}

BOOST_AUTO_TEST_CASE(a_jpeg_reads_as_pillow_shows_it) {
  const Folder folder;
  folder.write("make.py", R"(from PIL import Image, ImageOps
source = Image.merge("RGB", [Image.linear_gradient("L").rotate(a).resize((24, 16)) for a in (0, 90, 180)])
for turn in range(1, 9):
    exif = Image.Exif()
    exif[0x0112] = turn
    source.save(f"{turn}.jpg", exif=exif)
source.convert("CMYK").save("9.jpg")
plain = open("1.jpg", "rb").read()
scan = plain.index(b"\xff\xda")
open("10.jpg", "wb").write(plain[:scan] + bytes(5) + plain[scan:])
open("11.jpg", "wb").write(plain[:scan + 12] + bytes(1) + plain[scan + 13:])
for i in range(1, 12):
    ImageOps.exif_transpose(Image.open(f"{i}.jpg")).convert("RGB").save(f"{i}.png")
)");
  folder.must("/usr/bin/python3 make.py");
  for (int i = 1; i < 12; ++i) {
    const Image ours = decode_image(folder.read(fmt::format("{}.jpg", i)));
    const Image shown = folder.image(fmt::format("{}.png", i));
    BOOST_TEST_REQUIRE(ours.width() == shown.width());
    int worst = 0;
    for (int at = 0; at < 24 * 16; ++at)
      worst = std::max(worst, distance(texel(ours, at % ours.width(), at / ours.width()),
                                       texel(shown, at % ours.width(), at / ours.width())));
    BOOST_TEST(worst <= 1, i << ".jpg is off by " << worst);
  }
}

BOOST_AUTO_TEST_CASE(a_linked_folder_is_followed_inside_the_root_and_named_outside_it) {
  const Folder folder(
      {{"in/.store/oak.recipe", tile(8, 8, "  Noise N")}, {"far/elm.recipe", tile(8, 8, "  Noise N")}});
  const Outcome outcome = folder.must(
      "ln -s .store in/woods; ln -s .. in/.store/up; ln -s ../far in/other; tilewright build in -o out");
  BOOST_TEST(folder.has("out/woods/oak.png"));
  CHECK_CONTAINS(outcome.out, "built 1 asset");
  CHECK_CONTAINS(outcome.err, "in/other");
  folder.must("tilewright build in -o wide --root .; test -e wide/in/other/elm.png");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
