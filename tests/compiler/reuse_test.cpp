// Functions, colours, Layers and Spaces, against closed forms.
#include <fmt/format.h>

#include <numbers>

#include "compiler/world/tile_spec.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_reuse)

constexpr int kSide = 32;

/// How far the height of `main.recipe` strays from a function of u and v.
double height_error(const Files& files, const std::function<double(double, double)>& expected) {
  const Bake baked = bake_files(files, {.usages = {Usage::Height}});
  const std::vector<double> found = values_of(*baked.find(Usage::Height));
  std::vector<double> wanted;
  for (int y = 0; y < baked.info.height; ++y) {
    for (int x = 0; x < baked.info.width; ++x)
      wanted.push_back(expected((x + 0.5) / baked.info.width, (y + 0.5) / baked.info.height));
  }
  return largest_difference(found, wanted);
}

Files main_of(const std::string& members, Files others = {}) {
  others["main.recipe"] = tile(kSide, kSide, members);
  return others;
}

std::string ir_of(const Files& files) { return print(compile_files(files).plan.value()); }
Texel colour_of(const std::string& expression, const std::string& more = "") {
  return texel(picture_of(main_of(more + "  Surface\n    color = " + expression)), 0, 0);
}

const Files kParts{{"ramp.recipe", tile(kSide, kSide,
                                        "  Surface\n    color = #ff0000\n    roughness = 0.25\n  Output\n    "
                                        "height = U\n    depth = 0.025")},
                   {"coat.recipe", tile(kSide, kSide, "  Output\n    height = Input.height * 0.5 + 0.1")}};
const std::string kGround = "  Surface\n    color = #0000ff\n    roughness = 0.6\n  Output\n    height = V\n";

BOOST_AUTO_TEST_CASE(a_function_and_its_body_written_out_give_the_same_ir) {
  const std::string functions =
      "  Function Ring\n    inputs = x, y, r\n    source = Abs(Length(x, y) - r)\n"
      "  Function Dim\n    inputs = c, by\n    source = c * (1 - by * N)\n";
  const auto with = [](const std::string& more, const char* height, const char* colour) {
    return main_of(fmt::format("  Noise N\n{}  Surface\n    color = {}\n  Output\n    height = {}", more,
                               colour, height));
  };
  const std::string called = ir_of(with(functions, "Ring(U - 0.5, Ring(V, N, 0.2), 0.3)", "Dim(#804020, V)"));
  BOOST_TEST(called ==
             ir_of(with("", "Abs(Length(U - 0.5, Abs(Length(V, N) - 0.2)) - 0.3)", "#804020 * (1 - V * N)")));
  BOOST_TEST(called != ir_of(with(functions, "Ring(U - 0.5, Ring(V, N, 0.2), 0.4)", "Dim(#804020, V)")));
}

BOOST_AUTO_TEST_CASE(a_function_sees_its_own_file_and_not_its_caller) {
  const Files library{{"lib.recipe",
                       "Library\n  Function Half\n    inputs = x\n    source = x / 2\n  Function Quarter\n   "
                       " inputs = y\n    source = Half(Half(y))"}};
  const std::string own =
      "  use = lib\n  Function Half\n    inputs = y\n    source = y * 0.1\n  Output\n    height = Quarter(U) "
      "+ Half(V)";
  BOOST_TEST(height_error(main_of(own, library), [](double u, double v) { return u / 4 + v / 10; }) < 1e-4);
  CHECK_LIST(problems(main_of("  Function F\n    inputs = x\n    source = y\n  Function G\n    inputs = y\n  "
                              "  source = F(y)\n  Output\n    height = G(1)")),
             "PR0008 main.recipe:5:14");
}

BOOST_AUTO_TEST_CASE(recursion_is_a_located_error) {
  CHECK_LIST(
      problems(main_of("  Function F\n    inputs = x\n    source = 1 + F(x)\n  Output\n    height = F(U)")),
      "PR0009 main.recipe:5:18");
  CHECK_LIST(problems(main_of(kGround + "  Layer\n    material = main\n    mask = 1")),
             "PR0009 main.recipe:9:16");
}

BOOST_AUTO_TEST_CASE(colour_arithmetic_is_in_linear_light_and_keeps_the_first_alpha) {
  CHECK_TEXEL(colour_of("#ffffff80 * 0.5"), 188, 188, 188, 128);
  CHECK_TEXEL(colour_of("0.5 * #ffffff80"), 188, 188, 188, 128);
  CHECK_TEXEL(colour_of("#bc0000 + #bc00ff40"), 255, 0, 255, 255);
  CHECK_TEXEL(colour_of("#ffffff / 4 - #000000"), 137, 137, 137, 255);
  CHECK_TEXEL(colour_of("F3(0.2 + U * 0, 0.4, 1)"), 51, 102, 255, 255);
  CHECK_TEXEL(colour_of("Hsl(#ff0000, 1 / 3, 0, 0)"), 0, 255, 0, 255);
  CHECK_TEXEL(colour_of("Over(#00000080, #ffffff80)"), 213, 213, 213, 192);
  CHECK_TEXEL(colour_of("F3(C.b, C.a, C.r)", "  Color C\n    exact = #10203040\n"), 48, 64, 16, 255);
}

BOOST_AUTO_TEST_CASE(a_strong_glow_is_stored_as_a_share_of_the_strongest) {
  const Bake baked =
      bake_files(main_of("  Surface\n    color = #000000\n    emission = #ff0000\n    emission_strength = 2\n"
                         "  Layer\n    mask = U > 0.5\n    Surface\n      color = #00ff00\n      emission = "
                         "1\n      emission_strength = 8"));
  BOOST_TEST(baked.info.emission_strength == 8);
  CHECK_TEXEL(texel(baked, Usage::Emissive, 0, 0), 137, 0, 0, 255);
  CHECK_TEXEL(texel(baked, Usage::Emissive, 31, 0), 0, 255, 0, 255);
}

BOOST_AUTO_TEST_CASE(base_names_the_parents_blocks) {
  const Files parent{
      {"parent.recipe", tile(kSide, kSide, "  Value A\n    source = U\n  Output\n    height = A * V")}};
  const Files files = main_of(
      "  extends = parent\n  Value B\n    source = Base.A / 2\n  Output\n    height = B + Base.height / 4",
      parent);
  BOOST_TEST(height_error(files, [](double u, double v) { return u / 2 + u * v / 4; }) < 1e-4);
}

BOOST_AUTO_TEST_CASE(a_tile_brings_its_height_in_metres) {
  const Files files = main_of(kGround + "  Layer\n    material = ramp\n    mask = 0.25", kParts);
  BOOST_TEST(height_error(files, [](double u, double v) { return 0.75 * v + 0.25 * u / 2; }) < 1e-4);
  CHECK_LIST(
      problems(main_of(kGround + "    depth = 0.01\n  Layer\n    material = ramp\n    mask = 1", kParts)),
      "PRW0002 main.recipe:10:16");
}

BOOST_AUTO_TEST_CASE(a_coating_reads_the_stack_so_far_however_often_it_repeats) {
  const std::string coat = "  Layer\n    material = coat\n    mask = 1\n";
  const Files twice = main_of(kGround + coat + coat + "    tiling = F2(3, 2)", kParts);
  BOOST_TEST(height_error(twice, [](double, double v) { return v / 4 + 0.15; }) < 1e-4);
  CHECK_TEXEL(texel(picture_of(twice), 3, 3), 0, 0, 255, 255);
  BOOST_TEST(height_error({{"main.recipe", kParts.at("coat.recipe")}}, [](double, double) { return 0.35; }) <
             1e-4);
}

BOOST_AUTO_TEST_CASE(one_value_and_its_filter_read_another_input_in_each_layer) {
  const std::string halve = "  Layer\n    mask = 1\n    height = Half\n";
  const std::string half = "  Height Half\n    source = Input.height / 2\n    Blur\n      radius = 2\n";
  const Files files =
      main_of("  Surface\n    color = #808080\n  Output\n    height = 0.8\n" + half + halve + halve);
  BOOST_TEST(height_error(files, [](double, double) { return 0.2; }) < 1e-4);
}

BOOST_AUTO_TEST_CASE(the_slope_is_rise_over_run) {
  const Files files = main_of(
      "  Surface\n    color = #808080\n  Output\n    height = 0.5 + Sin(U) / 2\n    depth = 0.1\n  Layer\n   "
      " mask = 1\n    height = Input.slope");
  const auto slope = [](double u, double) {
    return 0.1 * std::numbers::pi * std::abs(std::cos(2 * std::numbers::pi * u));
  };
  BOOST_TEST(height_error(files, slope) < 3e-3);
}

BOOST_AUTO_TEST_CASE(a_surface_with_no_colour_keeps_what_it_does_not_give) {
  const Bake baked = bake_files(
      main_of(kGround + "  Layer\n    mask = 1\n    Surface\n      metallic = Input.roughness / 3"));
  CHECK_TEXEL(texel(baked, Usage::BaseColor, 9, 9), 0, 0, 255, 255);
  BOOST_TEST(texel(baked, Usage::Orm, 9, 9)[1] == 153);
  BOOST_TEST(texel(baked, Usage::Orm, 9, 9)[2] == 51);
}

BOOST_AUTO_TEST_CASE(a_graph_may_be_a_layer) {
  const Files graph{
      {"g.tgraph",
       R"({"tilewright": "graph/1", "size": [32, 32], "nodes": [{"id": "r", "type": "recipe", "path": "ramp.recipe"},
    {"id": "out", "type": "output", "in": "r.height", "usage": "height"}]})"},
      *kParts.find("ramp.recipe")};
  const Files files =
      main_of(kGround + "  Layer\n    material = g\n    mask = 1\n    tiling = F2(2, 1)", graph);
  BOOST_TEST(height_error(files, [](double u, double) { return std::fmod(2 * u, 1); }) < 1e-3);
}

BOOST_AUTO_TEST_CASE(normals_and_occlusion_stop_at_the_edge_of_a_region) {
  const std::string ground =
      "  Surface\n    color = #808080\n  Output\n    height = 0\n  Layer\n    height = 1\n";
  const Bake sheet = bake_files(main_of(ground + "    region = F2(0, 0.5), F2(1, 1)"));
  const Bake step = bake_files(main_of(ground + "    mask = V > 0.5"));
  for (const int row : {0, 15, 16, 31}) {
    CHECK_TEXEL(texel(sheet, Usage::Normal, 4, row), 128, 128, 255, 255);
    BOOST_TEST(texel(sheet, Usage::Orm, 4, row)[0] == 255);
    BOOST_TEST(texel(step, Usage::Normal, 4, row)[1] != 128);
  }
  BOOST_TEST(texel(step, Usage::Orm, 4, 15)[0] < 240);
}

BOOST_AUTO_TEST_CASE(a_region_is_its_layers_space_and_its_input_stays_in_place) {
  const Files files = main_of(
      kGround + "  Layer\n    region = F2(0.25, 0), F2(0.75, 0.5)\n    height = U / 2 + Input.height");
  BOOST_TEST(height_error(files, [](double u, double v) {
               return u > 0.25 && u < 0.75 && v < 0.5 ? u - 0.25 + v : v;
             }) < 1e-4);
}

Files in_space(const std::string& fields, const std::string& source) {
  return main_of(fmt::format(
      "  Space S\n{}\n  Value X\n    space = S\n    source = {}\n  Output\n    height = X", fields, source));
}

BOOST_AUTO_TEST_CASE(a_spaces_steps_come_in_the_stated_order) {
  const auto expected = [](double u, double v) {
    const double x = std::abs(v * u - 0.25) * (1 + v) + 0.25 - u / 2;
    return std::clamp(x, 0.0, 1.0);
  };
  const std::string fields =
      "    position = F2(V * U, U)\n    pivot = F2(0.25, 0)\n    mirror = X\n    scale = F2(1 + V, 1)\n    "
      "offset = F2(U / 2, 0)\n    wrap = Clamp";
  BOOST_TEST(height_error(in_space(fields, "U"), expected) < 1e-4);
}

BOOST_AUTO_TEST_CASE(symmetry_repeats_the_sector_above_the_pivot) {
  const auto expected = [](double u, double v) {
    const double angle = std::remainder(std::atan2(u - 0.5, 0.5 - v), 2 * std::numbers::pi / 5);
    return 0.5 + std::hypot(u - 0.5, v - 0.5) * std::sin(angle);
  };
  BOOST_TEST(height_error(in_space("    symmetry = 5", "U"), expected) < 2e-4);
}

BOOST_AUTO_TEST_CASE(a_joint_keeps_its_width_in_a_bent_space) {
  // Straight up from the middle, at two radii, a head joint is crossed from side to side.
  const std::string wheel =
      "  Space S\n    position = F2(Angle, Radius)\n  Pattern P\n    {}\n  Output\n    height = P.distance > "
      "0";
  const std::vector<double> found =
      heights(512, 512,
              fmt::format(fmt::runtime(wheel),
                          "Bricks\n      space = S\n      columns = 4\n      rows = 1\n      stagger = 0\n   "
                          "   rounding = 0\n      joint = 0.03125"));
  for (const std::ptrdiff_t row : {30, 180})
    BOOST_TEST(std::count(found.begin() + row * 512 + 226, found.begin() + row * 512 + 286, 0.0) == 16);
}

BOOST_AUTO_TEST_CASE(a_shapes_distance_is_true_in_a_bent_space) {
  const Files files = main_of(
      "  Space S\n    position = F2(U, V * V)\n  Sdf D\n    space = S\n    Shape Band\n      "
      "RoundedRectangle\n"
      "        position = F2(0.5, -0.75)\n        size = F2(9, 2)\n        radius = 0\n  Output\n    height "
      "= 0.5 + Clamp(D.distance, -0.03, 0.03)");
  BOOST_TEST(height_error(files, [](double, double v) { return 0.5 + std::clamp(v - 0.5, -0.03, 0.03); }) <
             1e-3);
}

BOOST_AUTO_TEST_CASE(samples_give_the_share_of_a_pixel_that_is_covered) {
  for (const int count : {4, 8, 16}) {
    for (const char* axis : {"U", "V"}) {
      const auto found =
          heights(4, 4, fmt::format("  samples = {}\n  Output\n    height = {} < 0.1875", count, axis));
      CHECK_NEAR(found[0], 0.75, 1e-4);
    }
  }
}

BOOST_AUTO_TEST_CASE(pixel_is_a_texels_width_in_the_space_where_it_is_read) {
  BOOST_TEST(height_error(in_space("    scale = 3", "Pixel"), [](double, double) { return 3.0 / kSide; }) <
             1e-4);
  CHECK_NEAR(heights(64, 64, "  coverage = F2(0.25, 0.5)\n  Output\n    height = Pixel")[0], 1.0 / 16, 1e-4);
}

BOOST_AUTO_TEST_CASE(wrap_may_differ_by_axis) {
  BOOST_TEST(height_error(in_space("    scale = 2\n    wrap = Repeat, Mirror", "(U + V) / 2"),
                          [](double u, double v) {
                            return (std::fmod(2 * u, 1) + 1 - std::abs(2 * v - 1)) / 2;
                          }) < 1e-4);
  const Bake baked =
      bake_files(main_of("  wrap = Clamp, Repeat\n  Output\n    height = (U + V) / 2\n    depth = 1"));
  BOOST_TEST(texel(baked, Usage::Normal, 0, 9)[0] < 128);
  BOOST_TEST(texel(baked, Usage::Normal, 9, 0)[1] < 128);
  BOOST_TEST(texel(baked, Usage::Normal, 9, 9)[1] > 128);
}

BOOST_AUTO_TEST_CASE(a_layer_alone_gives_a_fixture_textures_of_its_own) {
  const std::string bare = "Tile\n  placement = Fixture\n";
  Project project(memory_reader(
      {{"bare.recipe", bare},
       {"laid.recipe", bare + "  Layer\n    material = grain\n    region = F2(0, 0), F2(1, 0.5)\n"},
       {"grain.recipe", tile(8, 8, "  Noise N")}}));
  Report report;
  BOOST_TEST(is_bare_fixture(project.open("bare.recipe", report)->assets.at(0)));
  BOOST_TEST(!is_bare_fixture(project.open("laid.recipe", report)->assets.at(0)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
