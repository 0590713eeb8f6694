// Exports, and the other ways in which a build hands its images over.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "runtime/codec/dds.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/meshes.hpp"
#include "tilewright.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_export)

const std::string kSlab =
    "Tile\n  size = I2(24, 12)\n  Surface\n    color = #336699\n    roughness = 0.2\n    metallic = 1\n    "
    "opacity = 0.6\n"
    "  Output\n    height = U\n    depth = 0\n";

std::string exporting(const std::string& file_fields, const std::string& fields = "") {
  std::string text = "Export\n" + fields + "  File F\n";
  for (const std::string_view line : split(file_fields, ';')) text += fmt::format("    {}\n", trim(line));
  return text;
}

std::vector<std::string> names_in(const Folder& folder, const std::string& under) {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : folder.contents(under)) names.push_back(name);
  return names;
}

nlohmann::json json_of_glb(const std::string& bytes) {
  nlohmann::json json;
  std::istringstream(bytes.substr(20)) >> json;
  return json;
}

/// The last level of a plain DDS.
Texel smallest_of(const std::string& dds) {
  Texel texel{};
  for (std::size_t c = 0; c < 4; ++c) texel.at(c) = static_cast<std::uint8_t>(dds.at(dds.size() - 4 + c));
  return texel;
}

BOOST_AUTO_TEST_CASE(files_take_the_place_of_the_maps_at_each_size) {
  const Folder folder(
      {{"recipes/kit/slab.recipe", kSlab},
       {"engine.recipe",
        "Export\n  sizes = 100, 6\n  path = \"{size}/T_{name}_{file}\"\n  File Colour\n    rgb = color\n    "
        "a = opacity\n"
        "  File Packed\n    r = metallic\n    g = 1 - roughness\n    b = occlusion / 2\n    a = height\n"}});
  BOOST_TEST(folder.must("tilewright build recipes -o out --export engine.recipe").err == "");
  CHECK_LIST(names_in(folder, "out"), "100/T_slab_Colour.png", "100/T_slab_Packed.png", "6/T_slab_Colour.png",
             "6/T_slab_Packed.png", "kit/slab.glb", "kit/slab.json");
  CHECK_TEXEL(texel(folder.image("out/6/T_slab_Colour.png"), 5, 2), 0x33, 0x66, 0x99, 153);
  const Image large = folder.image("out/100/T_slab_Packed.png");
  BOOST_TEST((large.width() == 100 && large.height() == 50));
  // A resized picture of 24 pixels could not have these.
  for (const int x : {0, 1, 50, 99})
    CHECK_TEXEL(texel(large, x, 9), 255, 204, 128, static_cast<int>(std::lround((x + 0.5) * 2.55)));
  CHECK_CONTAINS(folder.read("out/6/T_slab_Colour.png"), "sRGB");
  BOOST_TEST(!contains(folder.read("out/6/T_slab_Packed.png"), "sRGB"));
  BOOST_TEST(nlohmann::json::parse(folder.read("out/kit/slab.json"))["files"]["Packed@6"] ==
             "../6/T_slab_Packed.png");
  BOOST_TEST(json_of_glb(folder.read("out/kit/slab.glb"))["images"].size() == 3U);
  folder.validate_glbs("out");
}

BOOST_AUTO_TEST_CASE(every_kind_of_asset_gets_exactly_the_size_that_is_asked_for) {
  const Folder folder({{"a.recipe", "Tile\n  size = I2(49, 7)\n  coverage = F2(0.7, 3)\n  Noise N\n"},
                       {"b.vtex", vtex(9, 27, "{'type': 'solid', 'color': '#ff0000'}")},
                       {"e.recipe", exporting("rgb = color", "  sizes = 57, 1, 300\n")}});
  folder.must("tilewright build . -o out --export e.recipe");
  for (const int size : {57, 1, 300}) {
    BOOST_TEST(folder.image(fmt::format("out/{}/a_F.png", size)).width() == size);
    const Image stack = folder.image(fmt::format("out/{}/b_F.png", size));
    BOOST_TEST((stack.height() == size && stack.width() == std::max(1, size / 3)));
  }
}

BOOST_AUTO_TEST_CASE(height_keeps_its_sixteen_bits_and_functions_may_be_used) {
  const Folder folder(
      {{"slab.recipe", kSlab},
       {"lib.recipe", "Function Flip\n  inputs = x\n  source = 1 - x\n"},
       {"e.recipe", exporting("r = Flip(height); g = height; format = PNG16", "  use = lib\n")}});
  folder.must("tilewright build slab.recipe -o out --export e.recipe");
  const Image image = folder.image("out/slab_F.png");
  BOOST_TEST_REQUIRE((image.format() == Format::Rgba16));
  CHECK_LIST(std::vector(image.row<std::uint16_t>(0), image.row<std::uint16_t>(0) + 4), 64170, 1365, 0,
             65535);

  folder.write("lib.recipe", "Function Flip\n  inputs = x\n  source = x\n");
  folder.must("tilewright build slab.recipe -o out --export e.recipe");
  BOOST_TEST(folder.image("out/slab_F.png").row<std::uint16_t>(0)[0] == 1365);
  CHECK_CONTAINS(folder.must("tilewright build slab.recipe -o out --export e.recipe").out, "nothing to do");
  folder.write("e.recipe", exporting("r = height", "  path = \"{name}\"\n"));
  folder.must("tilewright build slab.recipe -o out --export e.recipe");
  CHECK_LIST(names_in(folder, "out"), "slab.glb", "slab.json", "slab.png");
}

BOOST_AUTO_TEST_CASE(numbers_are_never_taken_for_colour_and_the_manifest_has_the_first_size) {
  const Folder folder({{"slab.recipe", kSlab},
                       {"e.recipe",
                        "Export\n  sizes = 8, 4\n  normal_green = Down\n  File Packed\n    rgb = "
                        "F3(occlusion, roughness, normal.b)\n"
                        "  File Swapped\n    rgb = F3(color.b, color.g, color.r)\n  File Bump\n    rgb = "
                        "normal\n    a = height\n"}});
  folder.must("tilewright build . -o out --export e.recipe --target godot");
  BOOST_TEST(!contains(folder.read("out/8/slab_Packed.png"), "sRGB"));
  CHECK_CONTAINS(folder.read("out/8/slab_Swapped.png"), "sRGB");
  CHECK_CONTAINS(folder.read("out/8/slab_Bump.png.import"), "normal_map_invert_y=true");
  BOOST_TEST(nlohmann::json::parse(folder.read("out/slab.json"))["size"].dump() == "[8,4]");
}

BOOST_AUTO_TEST_CASE(the_maps_are_filtered_before_they_are_packed) {
  const Folder folder(
      {{"bars.recipe",
        "Tile\n  size = I2(2, 2)\n  Surface\n    color = Mix(#000000, #ffffff, U > 0.5)\n    metallic = U > "
        "0.5\n"},
       {"stack.vtex", vtex(2, 2,
                           "{'type': 'solid', 'color': '#000000'}, {'type': 'rect', 'color': '#ffffff', "
                           "'xy': [0, 0], 'size': [1, 2]}")},
       {"e.recipe", exporting("r = color.r; g = metallic * metallic; a = 0; format = RGBA8")}});
  folder.must("tilewright build . -o out --export e.recipe --format dds");
  // Half the light is 188, and the square of the mean is not the mean of the squares.
  CHECK_TEXEL(smallest_of(folder.read("out/bars_F.dds")), 188, 64, 0, 0);
  CHECK_TEXEL(smallest_of(folder.read("out/stack_F.dds")), 188, 0, 0, 0);
  BOOST_TEST(smallest_of(folder.read("out/stack.dds"))[0] == 128);
}

BOOST_AUTO_TEST_CASE(a_file_is_left_out_where_an_asset_has_nothing_that_it_reads) {
  const Folder folder({{"dot.recipe", "Sdf dot\n  Shape S\n    Ellipse\n  Output\n    coverage = S\n"},
                       {"slab.recipe", kSlab},
                       {"e.recipe",
                        "Export\n  File Glow\n    rgb = emission\n  File Mixed\n    r = mask\n    g = "
                        "metallic\n    b = emission.r\n"}});
  folder.must("tilewright build . -o out --export e.recipe");
  CHECK_LIST(names_in(folder, "out"), "dot.json", "dot_Mixed.png", "slab.glb", "slab.json", "slab_Mixed.png");
  CHECK_TEXEL(texel(folder.image("out/slab_Mixed.png"), 0, 0), 255, 255, 0, 255);
}

BOOST_AUTO_TEST_CASE(bc7_is_a_built_in_export_with_every_mip_at_any_size) {
  const Folder folder(Files{{"odd.recipe",
                             "Tile\n  size = I2(37, 10)\n  Surface\n    color = Mix(#802010, #a05030, U)\n  "
                             "Output\n    height = Sin(U * 6.283)\n    depth = 0.01\n"}});
  folder.must("tilewright build . -o out --format bc7; tilewright build . -o out --format bc7 --no-cache");
  for (const auto& [name, format] :
       {std::pair("odd", 99U), std::pair("odd_n", 83U), std::pair("odd_orm", 98U)}) {
    const std::string file = folder.read(fmt::format("out/{}.dds", name));
    BOOST_TEST(read_dds_header(file).value().format == format);
    // 37 x 10, 18 x 5, 9 x 2, 4 x 1, 2 x 1 and 1 x 1.
    BOOST_TEST(file.size() == 148U + 16 * (10 * 3 + 5 * 2 + 3 + 1 + 1 + 1));
    const Image plain = folder.image(fmt::format("out/{}.png", name));
    const Image blocks = decode_dds(file);
    for (int x = 0; x < 37; ++x) {
      Texel wanted = texel(plain, x, 9);
      if (format == 83) wanted[2] = 0;
      BOOST_TEST(distance(texel(blocks, x, 9), wanted) <= 3);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_sheet_has_one_level_in_which_its_frames_do_not_mix) {
  const Folder folder(Files{{"blink.recipe",
                             "Tile\n  size = I2(6, 6)\n  Animation\n    frames = 4\n  Surface\n    color = "
                             "Mix(Red, Blue, Time >= 0.5)\n"}});
  folder.must("tilewright build . -o out --format bc7");
  const std::string file = folder.read("out/blink.dds");
  BOOST_TEST(file.size() == 148U + 16 * 9);
  for (const int y : {5, 6})
    BOOST_TEST(distance(texel(decode_dds(file), 5, y), texel(folder.image("out/blink.png"), 5, y)) <= 1);
}

BOOST_AUTO_TEST_CASE(a_bad_path_is_an_error_before_anything_is_written) {
  for (const char* path : {"../{name}", "/tmp/{name}", "a/../../b", "C:/{name}", "a\\\\b", "{nmae}",
                           ".tilewright/{name}", "{name}.png", "a//b", "", "a?"})
    CHECK_LIST(problems(exporting("r = height", fmt::format("  path = \"{}\"\n", path))), "PR0006 2:10");

  CHECK_LIST(problems(exporting("r = height", "  path = \"{name}\"\n  sizes = 8, 4\n")), "PR0004 2:10");
  CHECK_LIST(problems(exporting("r = height", "  path = \"{name}\"\n") + "  File G\n    r = mask\n"),
             "PR0004 2:10");

  const Folder folder({{"a/slab.recipe", kSlab},
                       {"b/Slab.recipe", kSlab},
                       {"e.recipe", exporting("r = height", "  path = \"T_{name}\"\n")},
                       {"f.recipe", exporting("r = height; format = BC4", "  path = \"{alias}_n\"\n")}});
  for (const auto& [options, message] :
       {std::pair("e.recipe", "would both write T_Slab.png; change the path in e.recipe"),
        std::pair("f.recipe --format bc7", "would write a/slab_n.dds twice"),
        std::pair("a/slab.recipe", "holds no Export"), std::pair("none.recipe", "no such file")}) {
    const Outcome outcome = folder.run(fmt::format("tilewright build . -o out --export {}", options));
    BOOST_TEST(outcome.status == 1);
    CHECK_CONTAINS(outcome.err, message);
    BOOST_TEST(!folder.has("out"));
  }
}

BOOST_AUTO_TEST_CASE(what_a_file_cannot_hold_is_refused_and_not_dropped) {
  for (const auto& [fields, message] :
       {std::pair("r = height; a = opacity; format = BC5", "BC5 has no channel 'a'"),
        std::pair("rgb = color; format = BC5", "use BC7"), std::pair("rgb = normal; format = BC4", "use BC7"),
        std::pair("rgb = color; r = 1", "cannot be used with"),
        std::pair("rgb = normal * 2", "'normal' is no colour"), std::pair("r = color", "color.r"),
        std::pair("r = hieght", "none of the baked maps"), std::pair("format = BC7", "a File needs"),
        std::pair("r = height * U", "cannot read a position"), std::pair("r = Time", "or the time"),
        std::pair("r = height; container = KTX2", "has no effect"),
        std::pair("r = height; lossy = true", "has no effect")})
    CHECK_CONTAINS(Folder({{"e.recipe", exporting(fields)}}).run("tilewright validate .").err, message);
}

BOOST_AUTO_TEST_CASE(the_library_takes_an_export_too) {
  const SourceReader reader =
      memory_reader({{"slab.recipe", kSlab}, {"e.recipe", exporting("r = roughness; format = BC4")}});
  Report report;
  Baker baker(reader);
  const BuiltFiles files =
      run_build(plan_build(baker, {"slab"}, {.file_set = read_export(reader, "e.recipe", report)}));
  CHECK_TEXEL(texel(decode_dds(files.at("slab_F.dds")), 3, 3), 51, 51, 51, 255);
}

BOOST_AUTO_TEST_CASE(twenty_levels_hold_each_shared_image_once) {
  const Folder folder;
  folder.must(
      "tilewright build \"$SOURCE/recipes/delve.recipe\" -o out --seeds 1..20 --scale 0.125 --light off "
      "--textures shared");
  std::map<std::string, std::string> images;
  for (int seed = 1; seed <= 20; ++seed) {
    const nlohmann::json level = json_of_glb(folder.read(fmt::format("out/delve_{}.glb", seed)));
    for (const nlohmann::json& image : level["images"]) {
      BOOST_TEST_REQUIRE(
          (!image.contains("bufferView") && folder.has("out/" + image["uri"].get<std::string>())));
      BOOST_TEST(images.try_emplace(image["name"], image["uri"]).first->second ==
                 image["uri"].get<std::string>());
    }
  }
  BOOST_TEST(images.size() > 20U);
}

BOOST_AUTO_TEST_CASE(a_props_picture_is_shared_too_and_names_are_escaped) {
  const std::string hall = "Map\n  wall = \"a #1/slab\"\n  floor = stand\n  ceiling = none\n  Grid\n    |.\n";
  const Folder folder(
      {{"a #1/slab.recipe", kSlab},
       {"stand.recipe", kSlab + "  Geometry\n    Mesh M\n      path = sign.obj\n"},
       {"sign.obj", "mtllib sign.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"},
       {"sign.mtl", "newmtl m\nmap_Kd sign.png\n"},
       {"one.recipe", hall},
       {"two.recipe", hall}});
  folder.must(
      "tilewright render 'a #1/slab.recipe' -o sign.png; tilewright build . -o out --textures shared "
      "--target godot");
  std::set<std::string> uris;
  for (const char* name : {"out/one.glb", "out/two.glb"}) {
    const nlohmann::json level = json_of_glb(folder.read(name));
    for (const nlohmann::json& image : level["images"]) uris.insert(image["uri"]);
  }
  BOOST_TEST(uris.contains("a%20%231/slab_n.png"));
  BOOST_TEST(std::ranges::count_if(uris, [](const std::string& uri) { return uri.starts_with("_props/"); }) ==
             1);
  folder.write("two.recipe", hall + "    |.\n");
  CHECK_CONTAINS(folder.must("tilewright build . -o out --textures shared --target godot").out,
                 "built 1 asset");
  folder.must("rm one.recipe; tilewright build . -o out --textures shared --target godot");
  BOOST_TEST(names_in(folder, "out/_props").size() == 2U);
  folder.must("tilewright build . -o out --target godot");
  BOOST_TEST(!folder.has("out/_props"));
}

BOOST_AUTO_TEST_CASE(webp_keeps_numbers_within_its_bounds_and_pixel_art_exact) {
  const Folder folder;
  folder.must(
      "for name in showcase/cobble pixel/wall; do tilewright build \"$SOURCE/recipes/$name.recipe\" -o out "
      "--images webp --scale 0.5; done\n"
      "tilewright build \"$SOURCE/recipes/showcase/cobble.recipe\" -o out --images webp --scale 0.5 "
      "--no-cache\n"
      "/usr/bin/python3 -c \"import glob; from PIL import Image\nfor name in glob.glob('out/*/*.webp'): "
      "Image.open(name).save(name + '.png')\"");
  folder.validate_glbs("out");
  const auto errors = [&](const std::string& name) {
    const Image exact = folder.image("out/" + name + ".png");
    const Image small = folder.image("out/" + name + ".webp.png");
    std::pair<int, double> worst_and_mean;
    for (std::size_t i = 0; i < exact.bytes().size(); ++i) {
      const int error = std::abs(exact.bytes()[i] - small.bytes()[i]);
      worst_and_mean = {std::max(worst_and_mean.first, error),
                        worst_and_mean.second + error / (3.0 * exact.width() * exact.height())};
      if (name.ends_with("orm") && exact.bytes()[i] % 255 == 0) BOOST_TEST_REQUIRE(error == 0);
    }
    return worst_and_mean;
  };
  BOOST_TEST(errors("showcase/cobble_n").first == 6);
  BOOST_TEST(errors("showcase/cobble_orm").first <= 6);
  BOOST_TEST(errors("showcase/cobble").second < 4);
  for (const char* name : {"pixel/wall", "pixel/wall_n"}) BOOST_TEST(errors(name).first == 0);
  BOOST_TEST(json_of_glb(folder.read("out/pixel/wall.glb"))["extensionsRequired"][0] == "EXT_texture_webp");
}

BOOST_AUTO_TEST_CASE(godot_gets_import_settings_until_it_takes_them_over) {
  const Folder folder({{"slab.recipe", kSlab}});
  folder.must("tilewright build . -o out --target godot --normal-green down");
  for (const char* line :
       {"compress/mode=0", "detect_3d/compress_to=0", "compress/normal_map=1", "normal_map_invert_y=true"})
    CHECK_CONTAINS(folder.read("out/slab_n.png.import"), line);
  CHECK_CONTAINS(folder.read("out/slab_orm.png.import"), "compress/normal_map=2");
  const std::string godots = "[remap]\n\nimporter=\"texture\"\nuid=\"uid://b1\"\n";
  folder.write("out/slab.png.import", godots);
  folder.must("tilewright build . -o out --target godot --force");
  CHECK_CONTAINS(folder.read("out/slab_n.png.import"), "normal_map_invert_y=false");
  BOOST_TEST(folder.read("out/slab.png.import") == godots);
  CHECK_CONTAINS(folder.must("tilewright build . -o out --target godot --force").out, "nothing to do");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
