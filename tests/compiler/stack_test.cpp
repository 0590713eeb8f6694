
#include "compiler/stack/paint.hpp"
#include "runtime/image/mips.hpp"
#include "runtime/inspect/subject.hpp"
#include "runtime/simd.hpp"
#include "runtime/terrain/rules.hpp"
#include "tests/support/graphs.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_stack)

Image paint(int width, int height, const std::string& layers, const std::string& extra = "",
            Files files = {}) {
  files["main.vtex"] = vtex(width, height, layers, extra);
  return picture_of(files);
}

std::string solid(const std::string& colour, const std::string& extra = "") {
  return "{'type': 'solid', " + extra + " 'color': '" + colour + "'}";
}

BOOST_AUTO_TEST_CASE(the_four_blends_work_on_encoded_values) {
  const auto blended = [](const std::string& blend) {
    return texel(paint(1, 1, solid("#336699") + "," + solid("#cc3300", "'blend': '" + blend + "',")), 0, 0);
  };
  CHECK_TEXEL(blended("normal"), 204, 51, 0, 255);
  CHECK_TEXEL(blended("multiply"), 41, 20, 0, 255);
  CHECK_TEXEL(blended("screen"), 214, 133, 153, 255);
  CHECK_TEXEL(blended("add"), 255, 153, 153, 255);
  CHECK_TEXEL(
      texel(paint(1, 1, solid("#ff0000", "'opacity': 0.5,") + "," + solid("#0000ff", "'opacity': 0.5,")), 0,
            0),
      85, 0, 170, 191);
  CHECK_TEXEL(texel(paint(1, 1, solid("#ff0000", "'opacity': 0.001,")), 0, 0), 0, 0, 0, 0);
}

BOOST_AUTO_TEST_CASE(shapes_match_a_count_of_sixteen_samples) {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const std::array box{random.between(-80, 400) / 8.0, random.between(-80, 200) / 8.0,
                         random.between(8, 900) / 8.0, random.between(8, 600) / 8.0};
    const double corner = std::min({random.between(0, 30) / 2.0, box[2] / 2, box[3] / 2});
    const double outline = random.between(0, 3) * 1.125;
    const Image image = paint(100, 50,
                              fmt::format("{{'type': 'rect', 'color': '#ffffff', 'xy': [{}, {}], 'size': "
                                          "[{}, {}], 'corner': {}, 'outline': {}}}",
                                          box[0], box[1], box[2], box[3], corner, outline));
    const auto distance = [&](double x, double y, double inset) {
      const double r = std::max(corner - inset, 0.0);
      const double p = std::abs(x - box[0] - box[2] / 2) - (box[2] / 2 - inset - r);
      const double q = std::abs(y - box[1] - box[3] / 2) - (box[3] / 2 - inset - r);
      return std::hypot(std::max(p, 0.0), std::max(q, 0.0)) + std::min(std::max(p, q), 0.0) - r;
    };
    const bool hollow = outline > 0 && 2 * outline < std::min(box[2], box[3]);
    for (int i = 0; i < 5000; ++i) {
      int count = 0;
      for (int k = 0; k < 16; ++k) {
        const auto [row, sample_row] = std::pair(i / 100, k / 4);
        const double x = i % 100 + (2 * (k % 4) + 1) / 8.0;
        const double y = row + (2 * sample_row + 1) / 8.0;
        count += distance(x, y, 0) <= 0 && (!hollow || distance(x, y, outline) >= 0) ? 1 : 0;
      }
      BOOST_TEST_REQUIRE(texel(image, i % 100, i / 100)[3] == (count * 255 + 8) / 16);
    }
  }
}

BOOST_AUTO_TEST_CASE(stripes_gradients_and_checkers_have_their_stated_values) {
  const Image stripes = paint(3, 1, "{'type': 'stripes', 'width': 1.25, 'colors': ['#ff0000', '#0000ff']}");
  CHECK_TEXEL(texel(stripes, 1, 0), 64, 0, 191, 255);
  CHECK_TEXEL(
      texel(paint(1, 2,
                  "{'type': 'stripes', 'width': 1.5, 'angle_deg': -270, 'colors': ['#ff0000', '#00ff0000']}"),
            0, 1),
      255, 0, 0, 128);
  CHECK_TEXEL(
      texel(paint(5, 1, "{'type': 'gradient', 'from': '#000000', 'to': '#c8c8c8', 'angle_deg': 180}"), 1, 0),
      150, 150, 150, 255);
  CHECK_TEXEL(texel(paint(3, 1, "{'type': 'gradient', 'from': '#ff0000', 'to': '#0000ff00'}"), 1, 0), 255, 0,
              0, 128);
  BOOST_TEST(largest_difference(
                 values_of(paint(5, 1, "{'type': 'checker', 'cells': 2, 'colors': ['#000000', '#ffffff']}")),
                 {1, 1, 0, 0, 0}) == 0);
  for (const float degrees : {1.0F, 45.0F, 135.0F, -200.0F, 1e5F}) {
    CHECK_NEAR(direction_of(degrees)[0], std::cos(degrees * 0.017453292519943295), 1e-15);
    CHECK_NEAR(direction_of(degrees)[1], std::sin(degrees * 0.017453292519943295), 1e-15);
  }
}

BOOST_AUTO_TEST_CASE(noise_holds_the_formats_lattice_value_and_tiles) {
  // With next to no cells, every pixel lies on lattice point (0, 0), whose value for seed 0 is 0.2031.
  BOOST_TEST(texel(paint(1, 1, "{'type': 'noise', 'scale': 1e-9, 'color': '#ffffff'}"), 0, 0)[3] == 52);
  const Image image =
      paint(256, 256, "{'type': 'noise', 'scale': 2.6, 'octaves': 2, 'color': '#ffffff'}", "'tiling': true,");
  for (int i = 0; i < 256; ++i)
    BOOST_TEST(std::max(distance(texel(image, 0, i), texel(image, 255, i)),
                        distance(texel(image, i, 0), texel(image, i, 255))) <= 1);
}

BOOST_AUTO_TEST_CASE(images_are_cropped_fitted_and_filtered_premultiplied) {
  const Files files{{"two.png", png_of(2, 1, {255, 0, 0, 255, 0, 255, 0, 0})}};
  const auto placed = [&](int width, int height, const std::string& fields) {
    return paint(width, height, "{'type': 'image', " + fields + " 'path': 'two.png'}", "", files);
  };
  CHECK_TEXEL(texel(placed(1, 1, "'fit': 'stretch',"), 0, 0), 255, 0, 0, 128);
  CHECK_TEXEL(texel(placed(2, 3, ""), 0, 1), 255, 0, 0, 255);
  CHECK_TEXEL(texel(placed(2, 3, ""), 0, 0), 0, 0, 0, 0);
  CHECK_TEXEL(texel(placed(4, 2, "'fit': 'cover', 'rect': [0, 0, 1, 1],"), 3, 0), 255, 0, 0, 255);
}

BOOST_AUTO_TEST_CASE(layers_under_an_opaque_one_are_not_planned) {
  const auto listing = [](const std::string& layers) {
    return print(compile_files({{"main.vtex", vtex(8, 8, layers)}}).plan.value_or(Plan{}));
  };
  BOOST_TEST(listing("{'type': 'noise', 'color': '#ffffff'}," + solid("#102030")) ==
             listing(solid("#102030")));
}

BOOST_AUTO_TEST_CASE(every_layer_gives_the_same_bytes_on_every_target) {
  const std::string layers =
      "{'type': 'gradient', 'from': '#10203040', 'to': '#ffeedd', 'angle_deg': 33}, {'type': 'noise', "
      "'color': '#80ff40', 'scale': 30.5, 'octaves': 3, 'seed': -5},"
      "{'type': 'stripes', 'width': 0.4, 'angle_deg': 135, 'colors': ['#00000000', '#ff000080', "
      "'#00ff0010']}, {'type': 'checker', 'cells': 7, 'colors': ['#00000000', '#0000ff20']},"
      "{'type': 'circle', 'center': [30, 20], 'radius': 18, 'outline': 3, 'color': '#ffffff', 'blend': "
      "'screen'}, {'type': 'image', 'path': 'two.png', 'opacity': 0.5}";
  const Files files{{"two.png", png_of(2, 1, {255, 0, 0, 255, 0, 255, 0, 90})}};
  const Image expected = paint(70, 45, layers, "", files);
  for (const Simd target : {Simd::Scalar, Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512}) {
    cap_simd(target);
    BOOST_TEST((paint(70, 45, layers, "", files) == expected));
  }
}

BOOST_AUTO_TEST_CASE(frames_lie_in_a_row_and_clips_follow_the_ticks) {
  const Image sheet = paint(2, 2, solid("#ff0000"),
                            "'frames': [{'layers': [" + solid("#00ff00", "'blend': 'add',") +
                                "]}, {'layers': [" + solid("#0000ff", "'blend': 'add',") + "]}],");
  BOOST_TEST(sheet.width() == 4);
  CHECK_TEXEL(texel(sheet, 1, 1), 255, 255, 0, 255);
  CHECK_TEXEL(texel(sheet, 2, 0), 255, 0, 255, 255);
  Clip clip{{4, 5, 6}, 5, true, ""};
  CHECK_LIST((std::array{clip.frame_at(3), clip.frame_at(4), clip.frame_at(11), clip.frame_at(12)}), 4, 5, 6,
             4);
  clip.loop = false;
  BOOST_TEST(clip.frame_at(999) == 6);
  BOOST_TEST((!clip.has_ended(11) && clip.has_ended(12)));
}

BOOST_AUTO_TEST_CASE(mips_are_weighted_by_alpha) {
  const std::vector<Image> levels =
      mip_chain(decode_png(png_of(2, 2, {255, 0, 0, 255, 0, 0, 255, 128, 0, 255, 0, 0, 0, 0, 0, 0})));
  CHECK_TEXEL(texel(levels.at(1), 0, 0), 0xaa, 0, 0x55, 0x60);
  CHECK_LIST(to_bgra8(levels[1]), 0x55, 0, 0xaa, 0x60);
  BOOST_TEST(mip_chain(Image::zeroed(Format::Rgba8, 5, 1)).size() == 3U);
}

BOOST_AUTO_TEST_CASE(every_problem_comes_in_one_run_in_file_order_with_byte_columns) {
  BOOST_TEST(
      messages(
          {{"main.vtex",
            json_text(
                "{'veduta': 'texture/1', 'size': [0, 2.0], '\u00E9': 1, 'grid': [3, 1],\n"
                "'layers': [{'type': 'circle', 'radius': -1e6, 'center': [1, null], 'radius': 1}, 7]}")}}) ==
      "main.vtex:1:34: size[0]: 0 out of range [1, 4096]\n"
      "main.vtex:1:37: size[1]: want an integer, got 2.0\n"
      "main.vtex:1:43: \u00E9: unknown field\n"
      "main.vtex:2:12: layers[0].color: is required (#RRGGBB or #RRGGBBAA)\n"
      "main.vtex:2:41: layers[0].radius: must be a positive number, got -1e+06\n"
      "main.vtex:2:61: layers[0].center[1]: want a number, got null\n"
      "main.vtex:2:68: duplicate key \"radius\"\n"
      "main.vtex:2:82: layers[1]: want an object, got a number\n");
}

BOOST_AUTO_TEST_CASE(json_is_strict_but_takes_a_byte_order_mark) {
  const auto said = [](const std::string& text) { return messages({{"main.vtex", json_text(text)}}); };
  BOOST_TEST(said("{'a': [1,]}").starts_with("main.vtex:1:10: invalid JSON"));
  BOOST_TEST(said("{'a': ") == "main.vtex:1:7: unexpected end of JSON input\n");
  BOOST_TEST(said("{} x") == "main.vtex:1:4: unexpected data after the JSON value\n");
  BOOST_TEST(said("") == "main.vtex:1:1: source must be a JSON object\n");
  CHECK_CONTAINS(said(std::string(20000, '[')), "256 levels");
  CHECK_CONTAINS(said("['\\ud800']"), "surrogate");
  BOOST_TEST(said("\xEF\xBB\xBF" + vtex(1, 1, solid("\\u0023102030")) + "\r\n") == "");
}

BOOST_AUTO_TEST_CASE(a_bad_image_is_a_located_error) {
  const auto said = [](const std::string& path) {
    return messages({{"main.vtex", vtex(1, 1, "{'type': 'image', 'path': '" + path + "'}")},
                     {"cut.png", png_of(1, 1, {1, 2, 3, 4}).substr(0, 60)},
                     {"wide.png", encode_png(Image::zeroed(Format::Gray8, 9000, 1), Encoding::Linear)}});
  };
  CHECK_CONTAINS(said("../a.png"), "layers[0].path: \"../a.png\": must not leave");
  CHECK_CONTAINS(said("cut.png"), "layers[0].path: \"cut.png\": decode PNG");
  CHECK_CONTAINS(said("wide.png"), "image is 9000x1, want 1 to 8192");
}

Image draw(const std::string& rows, const std::string& top_texture, Options options = {}) {
  return picture_of(
      {{"main.vmap",
        json_text(
            "{'veduta': 'map/1', 'size': [2, 2], 'terrains': [{'key': '.', 'name': 'low', 'texture': 'low'},"
            "{'key': 'x', 'name': 'top', 'material': 'wet'}], 'layers': [{'name': 'ground', 'rows': [" +
            rows + "]}]}")},
       {"materials/wet.vmat", json_text("{'texture': 'top'}")},
       {"textures/low.vtex", vtex(8, 8, solid("#0000ff"))},
       {"textures/deep/top.vtex", top_texture}},
      std::move(options));
}

BOOST_AUTO_TEST_CASE(a_terrain_draws_its_border_over_lower_ones_and_plays_its_clip) {
  const std::string top =
      vtex(8, 8, "",
           "'frames': [{'layers': [" + solid("#ff0000") + "]}, {'layers': [" + solid("#00ff00") +
               "]}], 'play': 'go',"
               "'clips': {'go': {'frames': [0, 1], 'fps': 10}}, 'edge': {'priority': 1, 'width': 2, "
               "'roughness': 0},");
  const Image image = draw("'x.', '. '", top);
  CHECK_TEXEL(texel(image, 9, 3), 255, 0, 0, 255);
  CHECK_TEXEL(texel(image, 10, 3), 0, 0, 255, 255);
  CHECK_TEXEL(texel(image, 9, 8), 255, 0, 0, 255);
  CHECK_TEXEL(texel(image, 9, 9), 0, 0, 0, 0);
  CHECK_TEXEL(texel(draw("'x.', '. '", top, {.tick = 2}), 0, 0), 0, 255, 0, 255);
  CHECK_NEAR(Border::knot(0, 0, 1), 0.536160, 1e-6);
  CHECK_NEAR(Border::knot(-9, 3, 3), -0.360984, 1e-6);
  BOOST_CHECK_THROW(draw("'x.', '.?'", top), Error);
}

BOOST_AUTO_TEST_CASE(an_autotile_takes_whole_tiles_where_it_can_and_quarters_elsewhere) {
  const Neighbours all{true, true, true};
  CHECK_LIST(choose_autotile({all, all, all, Neighbours{true, true, false}}).tiles, 3, 3, 3, 3);
  CHECK_LIST(choose_autotile({}).tiles, 0, 2, 12, 14);
}

BOOST_AUTO_TEST_CASE(a_texture_can_be_a_layer_of_a_tile) {
  const Image image = picture_of(
      {{"main.recipe", tile(8, 8, "  Noise N\n  MaterialMap\n    base = squares\n    tiling = F2(2, 2)")},
       {"squares.vtex", vtex(4, 4, "{'type': 'checker', 'cells': 2, 'colors': ['#102030', '#ffffff']}")}});
  CHECK_TEXEL(texel(image, 4, 1), 16, 32, 48, 255);
  CHECK_TEXEL(texel(image, 6, 1), 255, 255, 255, 255);
}

BOOST_AUTO_TEST_CASE(inspect_blames_the_layer_that_causes_a_seam_or_does_nothing) {
  const auto findings = [](const Files& files) {
    Baker baker(memory_reader(files));
    Report report;
    std::vector<std::string> found;
    for (const Finding& f :
         inspect(subject_of(baker,
                            baker.project().open(files.lower_bound("main.")->first, report)->assets.at(0),
                            {}))
             .findings) {
      found.push_back(f.code + (f.where.contains("layer") ? " " + f.where["layer"].dump() : ""));
    }
    return found;
  };
  CHECK_LIST(findings({{"main.vtex",
                        vtex(64, 64,
                             solid("#ff0000") + "," + solid("#404040") +
                                 ", {'type': 'gradient', 'from': '#000000', 'to': '#ffffff', 'opacity': 0.5}",
                             "'tiling': true,")}}),
             "TEX_LAYER_NO_EFFECT 0", "TEX_SEAM 2");
  CHECK_LIST(findings({{"main.vtex", vtex(48, 64, solid("#404040"))}}), "TEX_LOW_CONTRAST",
             "TEX_NOT_POWER_OF_TWO");
  CHECK_LIST(findings({{"main.vtex",
                        vtex(64, 64, "{'type': 'checker', 'cells': 64, 'colors': ['#000000', '#ffffff']}")}}),
             "TEX_MIP_ILLEGIBLE 0");
  CHECK_LIST(
      findings(
          {{"main.recipe",
            tile(64, 64,
                 "  Surface\n    color = Gray\n  Layer\n    mask = V\n    Surface\n      color = White")}}),
      "TEX_SEAM 1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
