#include <numbers>
#include <numeric>
#include <set>

#include "compiler/project/configure.hpp"
#include "runtime/baker.hpp"
#include "tests/support/graphs.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_extensions)

double value(const std::string& expression) {
  return heights(1, 1, "  Output\n    height = " + expression)[0];
}
double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}
std::vector<double> channel(int side, const std::string& generator, const std::string& expression,
                            const std::string& fields = "") {
  return heights(side, side,
                 fields + "  Pattern P\n    " + generator + "\n  Output\n    height = " + expression);
}

BOOST_AUTO_TEST_CASE(maths_and_comparisons_have_their_stated_values) {
  const std::vector<std::pair<std::string, double>> cases{
      {"Floor(-0.5) + 1.25", 0.25},
      {"Round(2.5) / 4", 0.75},
      {"Mod(-0.1, 0.4)", 0.3},
      {"Step(0.5, U)", 1},
      {"Length(0.3, 0.4)", 0.5},
      {"Atan2(1, 0)", 0.25},
      {"1 + 1 < 3", 1},
      {"(U <= 0.5) * (U >= 0.5) * (U == 0.5) - (U != 0.5) - (U > 0.5)", 1},
      {"Select(U - 0.5, 0.1, 0.2)", 0.2},
      {"Mix( // low\n  0.2,\n\n      0.4, U\n)", 0.3}};
  for (const auto& [expression, expected] : cases) BOOST_TEST_CONTEXT(expression) {
      CHECK_NEAR(value(expression), expected, 2e-5);
    }
  CHECK_NEAR(mean(heights(64, 64, "  Output\n    height = Hash(U, V)")), 0.5, 0.02);
  BOOST_TEST(value("Hash(1, 2)") != value("Hash(2, 1)"));
  CHECK_NEAR(heights(1, 1, "  Value Time\n    source = 0.7\n  Output\n    height = Time")[0], 0.7, 2e-5);
  CHECK_LIST(problems("Tile\n  Output\n    height = Min(U,\n      V +)\n    depth = 1"), "PR0001 4:10");
}

BOOST_AUTO_TEST_CASE(parameters_stand_where_literals_do) {
  const std::string knobs =
      "  Parameter Count\n    kind = Integer\n    default = 2\n    range = F2(1, 8)\n  Parameter Grain\n    "
      "kind = Name\n    default = FBm\n    choices = FBm, Ridged\n"
      "  Parameter Tint\n    kind = Color\n    default = Red\n  Parameter Loud\n    kind = Boolean\n    "
      "default = false\n";
  const auto recipe = [](const std::string& count, const std::string& grain, const std::string& tint,
                         const std::string& loud) {
    return fmt::format(
        "  Noise N\n    scale = I2({0}, {0} * 2)\n    seed = {0}\n    fractal = {1}\n  Surface\n    color = "
        "Mix({2}, Black, N * {3})\n",
        count, grain, tint, loud);
  };
  const Files files{{"main.recipe", tile(16, 16, knobs + recipe("Count", "$Grain", "Tint", "Loud"))}};
  BOOST_TEST(
      (picture_of(
           files,
           {.overrides = {{"count", "3"}, {"Grain", "ridged"}, {"Tint", "#102030"}, {"Loud", "true"}}}) ==
       picture_of({{"main.recipe", tile(16, 16, recipe("3", "Ridged", "#102030", "1"))}})));
  BOOST_TEST(compile_files(files).parameters.size() == 4U);
  BOOST_TEST(!compile_files(files, {.overrides = {{"Count", "2.5"}}}).plan.has_value());
  CHECK_LIST(problems("Tile\n  Parameter A\n  Parameter B\n    default = 2\n    range = F2(0, 1)\n  Noise "
                      "N\n    type = $C"),
             "PR0003 2:3", "PR0006 4:15", "PR0008 7:13");
}

BOOST_AUTO_TEST_CASE(a_set_passes_values_to_a_material_in_the_tile_or_in_a_file) {
  const std::string paint =
      "Material paint\n    Parameter Tint\n      kind = Color\n      default = #000000\n    Surface\n      "
      "color = Tint\n      roughness = Gloss\n";
  const Bake baked = bake_text(tile(2, 1,
                                    "  Parameter Gloss\n    default = 0.2\n  " + paint +
                                        "  material = paint\n  Layer\n    material = paint\n    mask = U > "
                                        "0.5\n    Set\n      tint = #102030\n  Noise N"));
  CHECK_TEXEL(texel(baked, Usage::BaseColor, 0, 0), 0, 0, 0, 255);
  CHECK_TEXEL(texel(baked, Usage::BaseColor, 1, 0), 16, 32, 48, 255);
  BOOST_TEST(texel(baked, Usage::Orm, 1, 0)[1] == 51);
  CHECK_LIST(
      problems(Files{{"main.recipe", "Tile\n  Noise N\n  MaterialMap\n    base = m\n    Set\n      Nope = 1"},
                     {"m.recipe", "Material m\n  Surface\n    color = Red"}}),
      "PR0008 main.recipe:6:7");
}

BOOST_AUTO_TEST_CASE(a_tile_extends_another_and_replaces_blocks_by_name) {
  const std::string base = tile(4, 1,
                                "  Parameter Gain\n    default = 1\n    range = F2(0, 1)\n  Value Cut\n    "
                                "source = 0\n  Output\n    height = U * Gain - Cut");
  const Bake baked = bake_files({{"base.recipe", base},
                                 {"main.recipe",
                                  "Tile\n  extends = base\n  Parameter Gain\n    default = 0.5\n  Value "
                                  "Cut\n    source = 0.0625\n  Output\n    depth = 1"}});
  BOOST_TEST(largest_difference(values_of(*baked.find(Usage::Height)), {0, 0.125, 0.25, 0.375}) < 2e-5);
  CHECK_LIST(problems(Files{{"main.recipe", "Tile\n  extends = b"}, {"b.recipe", "Tile\n  extends = main"}}),
             "PR0009 b.recipe:2:13");
}

BOOST_AUTO_TEST_CASE(an_image_keeps_sixteen_bits_and_its_bare_name_is_a_colour) {
  Image wide(Format::Gray16, 2, 1);
  std::ranges::copy(std::array{1000, 1001}, wide.row<std::uint16_t>(0));
  const Bake baked = bake_files(
      {{"main.recipe", tile(2, 1,
                            "  Image Deep\n    path = deep.png\n  Image Crest\n    path = \"crest.png\"\n  "
                            "Surface\n    color = Crest\n  Output\n    height = Deep.r * Crest.a")},
       {"deep.png", encode_png(wide, Encoding::Linear)},
       {"crest.png", png_of(1, 1, {10, 120, 250, 255})}});
  BOOST_TEST(baked.find(Usage::Height)->row<std::uint16_t>(0)[1] == 1001);
  CHECK_TEXEL(texel(baked, Usage::BaseColor, 0, 0), 10, 120, 250, 255);
  CHECK_LIST(problems("Tile\n  Noise N\n  Image I\n    path = gone.png"), "PR0008 4:12");
}

BOOST_AUTO_TEST_CASE(a_joint_in_metres_is_as_wide_across_as_down) {
  const std::vector<double> h = channel(
      256,
      "Bricks\n      columns = 2\n      rows = 8\n      joint = 0.03125\n      stagger = 0\n      bevel = 0",
      "P.height");
  std::array<int, 2> open{};
  for (std::size_t i = 0; i < 256; ++i)
    open = {open[0] + (h[std::size_t{16} * 256 + i] == 0), open[1] + (h[i * 256 + 64] == 0)};
  CHECK_LIST(open, 2 * 8, 8 * 8);
}

BOOST_AUTO_TEST_CASE(each_bond_covers_the_area_that_its_joints_leave) {
  const auto covered = [](const std::string& generator) {
    return mean(channel(500, generator + "\n      joint = 0.02\n      bevel = 0", "P.height"));
  };
  CHECK_NEAR(covered("Herringbone\n      length = 5\n      repeats = 1"), 0.48 * 0.08 / 0.05, 0.01);
  // Joints at 45 degrees are 14.1 pixel diagonals wide, so they cover 14 or 15.
  CHECK_NEAR(covered("Herringbone\n      length = 5\n      repeats = 1\n      diagonal = true"),
             (1 - 0.04 * std::numbers::sqrt2) * (1 - 0.2 * std::numbers::sqrt2), 0.02);
  CHECK_NEAR(covered("Planks\n      columns = 3\n      rows = 5"), 0.94 * 0.9, 0.01);
  CHECK_NEAR(covered("Ashlar\n      split = 0"), 0.92 * 0.88, 0.01);
  CHECK_NEAR(covered("Hexagons"), 0.86 * 0.86, 0.01);
  CHECK_NEAR(covered("Voronoi\n      jitter = 0\n      cells = I2(2, 5)"), 0.96 * 0.9, 0.01);
  CHECK_NEAR(covered("Planks\n      columns = 1\n      rows = 1\n      variation = 0\n      rounding = 0.5"),
             std::numbers::pi * 0.49 * 0.49, 0.01);
  CHECK_NEAR(covered("Discs\n      jitter = 0\n      cells = I2(5, 5)\n      radius = 2"), 0.9 * 0.9, 0.01);
}

BOOST_AUTO_TEST_CASE(units_are_as_many_as_asked_for) {
  const auto units = [](const std::string& generator) {
    const std::vector<double> ids = channel(256, generator, "Random(P.id, 0.01, 1) * (P.distance > 0)");
    return std::set(ids.begin(), ids.end()).size() - 1;
  };
  BOOST_TEST(units("Hexagons") == 56U);
  BOOST_TEST(units("Herringbone\n      repeats = 1") == 16U);
  BOOST_TEST(units("Planks\n      vertical = true\n      columns = 5\n      rows = 2") == 10U);
  BOOST_TEST(units("Ashlar\n      split = 1") == 48U);
  BOOST_TEST(units("Scatter\n      count = 13\n      size = 0.03") == 13U);
  BOOST_TEST(units("Scatter\n      count = 16\n      size = 0.03\n      mask = U < 0.5") == 8U);
}

BOOST_AUTO_TEST_CASE(unit_channels_do_not_jump_inside_a_stone) {
  const std::string stones = "Voronoi\n      cells = I2(4, 4)\n      jitter = 1";
  const std::vector<double> u = channel(128, stones, "P.u * 0.25 + 0.375");
  const std::vector<double> ids = channel(128, stones, "(P.row * 4 + P.column) / 16");
  for (std::size_t i = 1; i < u.size(); ++i) {
    if (ids[i] == ids[i - 1] && i % 128 != 0)
      BOOST_TEST_REQUIRE(std::abs(u[i] - u[i - 1] - 1.0 / 128) < 1e-4);
  }
  CHECK_NEAR(channel(8, "Bricks\n      columns = 1\n      rows = 2\n      joint = 0.1", "P.distance",
                     "  coverage = I2(2, 2)\n")[3 * 16 + 8],
             0.4375 - 0.05, 1e-4);
}

BOOST_AUTO_TEST_CASE(a_space_moves_turns_and_repeats_what_is_read_in_it) {
  const auto in_space = [](const std::string& fields) {
    return heights(4, 1, "  Space S\n" + fields + "\n  Output\n    space = S\n    height = Fract(U)");
  };
  BOOST_TEST(largest_difference(in_space("    offset = F2(0.25, 0)"), {0.875, 0.125, 0.375, 0.625}) < 2e-5);
  BOOST_TEST(largest_difference(in_space("    rotation = 180\n    scale = 2"), {0.75, 0.25, 0.75, 0.25}) <
             2e-5);
  BOOST_TEST(largest_difference(in_space("    space = P.local\n    warp = 1\n    warp_amount = 0.125\n  "
                                         "Pattern P\n    Bricks\n      columns = 2\n      rows = 1"),
                                {0.375, 0.875, 0.375, 0.875}) < 2e-5);
  CHECK_LIST(problems("Tile\n  Space S\n    space = S\n  Output\n    height = U\n    space = S"),
             "PR0009 3:13");
}

BOOST_AUTO_TEST_CASE(shapes_and_footprints_are_fields) {
  const Files files{
      {"disc.recipe", "Sdf disc\n  Shape S\n    Ellipse\n  Output\n    coverage = S"},
      {"main.recipe",
       tile(128, 128,
            "  Sdf D\n    shape = disc\n    tiling = F2(2, 2)\n  Output\n    height = D.coverage")}};
  CHECK_NEAR(mean(values_of(picture_of(files))), std::numbers::pi / 16, 2e-3);
  CHECK_NEAR(heights(10, 10,
                     "  Geometry\n    Box B\n      surface = main\n      size = F3(1, 9, 0.2)\n  Output\n    "
                     "height = B.distance_xz")[55],
             0.35, 1e-4);
}

BOOST_AUTO_TEST_CASE(height_operations_are_the_graphs_filters) {
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"Blur\n      direction = 30", "'directional_blur', 'angle': 30"},
      {"SlopeBlur\n      source = N\n      mode = Min", "'slope_blur', 'by': 's', 'mode': 'min'"},
      {"Distance", "'distance'"},
      {"Curvature", "'curvature'"},
      {"Occlusion", "'ambient_occlusion'"},
      {"Normalize", "'auto_levels'"}};
  for (const auto& [operation, node] : pairs) {
    BOOST_TEST(
        heights(32, 32, "  Noise N\n  Height H\n    source = N\n    " + operation) ==
            graph_values(32, "{'id': 's', 'type': 'noise'}, {'id': 'n', 'in': 's', 'type': " + node + "}"),
        operation);
  }
}

BOOST_AUTO_TEST_CASE(drift_moves_a_noise_by_whole_tiles_over_the_loop) {
  const Bake baked = bake_text(tile(16, 16, "  Animation\n    frames = 4\n  Noise N\n    drift = I2(0, 1)"));
  const auto frame = [&](int index) { return baked.find(Usage::Height)->crop(baked.frame_area(index)); };
  BOOST_TEST((rolled(frame(0), 0, 4) == frame(1)));
  BOOST_TEST((rolled(frame(3), 0, 4) == frame(0)));
}

BOOST_AUTO_TEST_CASE(ramps_pass_through_their_stops_and_height_layers_fill_from_the_bottom) {
  const Image ramp = picture_of(
      {{"main.recipe", tile(4, 1,
                            "  Surface\n    color = Ramp(Input.height, 0.2, #000000, 0.375, #f0480a, 0.375, "
                            "#000000, 0.875, #ffffff)\n  Output\n    height = U")}});
  BOOST_TEST(largest_difference(values_of(ramp), {0, 0, 188 / 255.0, 1}) == 0);
  const auto moss = [](double level) {
    return values_of(
        picture_of({{"main.recipe",
                     tile(4, 1,
                          fmt::format("  Surface\n    color = #000000\n  Layer\n    blend = Height\n    mask "
                                      "= {}\n    Surface\n      color = #ffffff\n  Output\n    height = U",
                                      level))}}));
  };
  CHECK_LIST(moss(0), 0, 0, 0, 0);
  CHECK_LIST(moss(0.5), 1, 1, 0, 0);
  CHECK_LIST(moss(1), 1, 1, 1, 1);
}

BOOST_AUTO_TEST_CASE(any_two_variants_agree_along_their_borders_and_differ_inside) {
  for (const std::string generator : {"Bricks", "Voronoi", "Discs", "Hexagons", "Herringbone",
                                      "Planks\n      columns = 4", "Ashlar", "Scatter"}) {
    Baker baker(memory_reader(
        {{"main.recipe",
          tile(32, 32,
               "  coverage = I2(2, 2)\n  variants = 4\n  Noise N\n  Pattern P\n    " + generator +
                   "\n  Height H\n    source = P.height * Random(P.id, 0, 1) + N\n    Blur\n    Normalize\n  "
                   "Surface\n    color = Mix(Red, Blue, H)\n    roughness = N")}}));
    Report report;
    std::vector<Bake> variants;
    variants.reserve(4);
    for (int index = 0; index < 4; ++index)
      variants.push_back(baker.bake(
          baker.compile(variant_of(baker.project().open("main.recipe", report)->assets.at(0), index))));
    for (std::size_t a = 1; a < 4; ++a) {
      for (const auto& [usage, image] : variants[a].images) {
        const Image& before = *variants[a - 1].find(usage);
        for (const Rect edge : {Rect{0, 0, 64, 1}, Rect{0, 63, 64, 1}, Rect{0, 0, 1, 64}, Rect{63, 0, 1, 64}})
          BOOST_TEST((image->crop(edge) == before.crop(edge)), generator << name_of(usage));
        BOOST_TEST(!(*image == before));
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
