#include <fmt/format.h>
#include <numbers>
#include <numeric>

#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_fields)

double value(const std::string& expression) {
  return heights(1, 1, "  Output\n    height = " + expression)[0];
}
double after(double source, const std::string& operation) {
  return heights(1, 1, fmt::format("  Height H\n    source = {}\n    {}", source, operation))[0];
}

BOOST_AUTO_TEST_CASE(height_is_sampled_at_pixel_centres_with_row_0_on_top) {
  BOOST_TEST(largest_difference(heights(2, 2, "  Height H\n    source = U * 0.5 + V * 0.25"),
                                {0.1875, 0.4375, 0.3125, 0.5625}) < 1e-5);
}

BOOST_AUTO_TEST_CASE(functions_have_their_stated_values) {
  const std::vector<std::pair<std::string, double>> cases{{"0.5 + 1 / 0", 0.5},
                                                          {"Abs(-0.25)", 0.25},
                                                          {"Invert(0.25)", 0.75},
                                                          {"Fract(-0.25)", 0.75},
                                                          {"Sqrt(0.25) + Sqrt(-1)", 0.5},
                                                          {"Sin(1 / 12)", 0.5},
                                                          {"Cos(1 / 6)", 0.5},
                                                          {"Min(0.2, 0.7) + Max(0.2, 0.7)", 0.9},
                                                          {"Pow(0.25, 1.5) + Pow(-2, 3.5)", 0.125},
                                                          {"Clamp(0.9, 0.6, 0.2)", 0.6},
                                                          {"Mix(0.2, 0.6, 7)", 0.6},
                                                          {"Smoothstep(0, 1, 0.25)", 0.15625},
                                                          {"Smoothstep(0.8, 0.2, 0.35)", 0.84375},
                                                          {"Wave(0.2, 0.6, 1, 0.25)", 0.6},
                                                          {"1e38 * 1e38 - 1e38 * 1e38", 0}};
  for (const auto& [expression, expected] : cases) BOOST_TEST_CONTEXT(expression) {
      CHECK_NEAR(value(expression), expected, 2e-5);
    }
  BOOST_TEST(largest_difference(heights(2, 2, "  Output\n    height = Angle"), {0.625, 0.875, 0.375, 0.125}) <
             2e-5);
  CHECK_NEAR(heights(2, 2, "  Output\n    height = Radius")[0], std::numbers::sqrt2 / 4, 2e-5);
}

BOOST_AUTO_TEST_CASE(height_operations_have_their_stated_values) {
  CHECK_NEAR(after(0.25, "Add\n      source = 0.5\n      amount = 0.5"), 0.5, 2e-5);
  CHECK_NEAR(after(1.5, "Subtract\n      source = 1"), 0.5, 2e-5);
  CHECK_NEAR(after(0.8, "Multiply\n      source = 0.5\n      amount = 0.5"), 0.6, 2e-5);
  CHECK_NEAR(after(0.8, "Min\n      source = 0.4\n      amount = 0.25"), 0.7, 2e-5);
  CHECK_NEAR(after(0.2, "Max\n      source = 0.4"), 0.4, 2e-5);
  CHECK_NEAR(after(0.1, "Clamp\n      min = 0.3"), 0.3, 2e-5);
  CHECK_NEAR(after(0.3, "Remap\n      from = F2(0.6, 0.2)\n      to = F2(0, 0.4)"), 0.3, 2e-5);
  CHECK_NEAR(after(0.25, "Terrace\n      steps = 3"), 0.5, 2e-5);
  CHECK_NEAR(after(0.25, "Invert"), 0.75, 2e-5);
  CHECK_NEAR(after(0.6, "Shape\n      contrast = 2"), 0.7, 2e-5);
  CHECK_NEAR(after(0.5, "Shape\n      bias = -1"), 0.0625, 2e-5);
  CHECK_NEAR(after(0.5, "Shape\n      bias = 1"), 0.9375, 2e-5);
  CHECK_NEAR(after(0.5, "Shape\n      rim = 1"), 0.32, 2e-5);
  CHECK_NEAR(after(1, "Shape\n      plateau = 1"), 0.82 + 0.18 * 0.2 / 2.2, 2e-5);
}

BOOST_AUTO_TEST_CASE(a_blur_is_computed_on_the_tile_and_read_from_inside_units) {
  const std::string blur = "  Height H\n    source = Smoothstep(0.4, 0.6, U)\n    Blur\n      radius = 9\n";
  const std::vector<double> whole = heights(32, 1, blur);
  const std::vector<double> twice = heights(32, 1,
                                            blur +
                                                "  Pattern P\n    Bricks\n      columns = 2\n      rows = "
                                                "1\n  Output\n    height = H\n    space = P.local");
  for (std::size_t x = 0; x < 32; ++x)
    CHECK_NEAR(twice[x], (whole[x % 16 * 2] + whole[x % 16 * 2 + 1]) / 2, 1e-4);
}

BOOST_AUTO_TEST_CASE(box_distance_is_in_metres_from_the_floor_to_the_nearest_copy) {
  const std::vector<double> h = heights(10, 10, R"(  coverage = I2(2, 2)
  Geometry
    Box B
      surface = main
      position = F3(0.1, 0.2, 0)
      size = F3(0.2, 0.4, 1)
      repeat = I3(2, 1, 1)
      spacing = F3(0.5, 0, 0)
  Output
    height = B.distance * 0.25 + 0.5)");
  const auto at = [&](std::size_t x, std::size_t from_floor) {
    return (h[(19 - from_floor) * 20 + x] - 0.5) * 4;
  };
  CHECK_NEAR(at(1, 3), -0.05, 1e-4);
  CHECK_NEAR(at(11, 3), -0.05, 1e-4);
  CHECK_NEAR(at(5, 3), 0.05, 1e-4);
  CHECK_NEAR(at(9, 9), std::hypot(0.15, 0.35), 1e-4);
}

BOOST_AUTO_TEST_CASE(frame_i_samples_time_i_over_frames) {
  const Bake baked =
      bake_text(tile(1, 1, "  Animation\n    frames = 8\n  Output\n    height = Wave(0, 1, 1)"));
  for (int frame = 0; frame < 8; ++frame) {
    const Rect area = baked.frame_area(frame);
    CHECK_NEAR(values_of(baked.find(Usage::Height)->crop(area))[0],
               0.5 + 0.5 * std::sin(frame * std::numbers::pi / 4), 2e-5);
  }
}

BOOST_AUTO_TEST_CASE(pixelate_makes_blocks_in_every_map) {
  const Bake baked = bake_files(
      {{"main.recipe", tile(16, 16, "  pixelate = 4\n  material = m\n  Noise N")},
       {"m.recipe",
        "Material m\n  Surface\n    color = Mix(Red, Blue, U)\n    roughness = V\n    emission = U"}});
  BOOST_TEST(baked.images.size() == 5U);
  for (const auto& [usage, image] : baked.images) {
    for (int i = 0; i < 256; ++i)
      BOOST_TEST(distance(texel(*image, i % 16, i / 16), texel(*image, i % 16 / 4 * 4, i / 64 * 4)) == 0);
  }
  CHECK_NEAR(heights(6, 1, "  pixelate = 4\n  Output\n    height = U")[4], 5.5 / 6, 2e-5);
}

BOOST_AUTO_TEST_CASE(sdf_shapes_cover_their_areas) {
  const auto area = [](const std::string& shapes) {
    const std::vector<double> mask =
        values_of(picture_of({{"main.recipe", "Sdf s\n" + shapes + "\n  Output\n    coverage = S"}}));
    return std::accumulate(mask.begin(), mask.end(), 0.0) / 65536;
  };
  constexpr double kPi = std::numbers::pi;
  const std::string pair =
      "  Shape A\n    RoundedRectangle\n      radius = 0\n  Shape B\n    Ellipse\n      position = F2(0.75, "
      "0.5)\n  Shape S\n    ";
  CHECK_NEAR(area("  Shape S\n    Ellipse\n      size = F2(0.8, 0.4)\n      rotation = 30"), kPi * 0.08,
             1e-3);
  CHECK_NEAR(area("  Shape S\n    Capsule"), 0.05 + kPi * 0.0025, 1e-3);
  CHECK_NEAR(area(pair + "Union\n      a = A\n      b = B"), 0.25 + kPi / 32, 1e-3);
  CHECK_NEAR(area(pair + "Intersect\n      a = A\n      b = B"), kPi / 32, 1e-3);
  CHECK_NEAR(area(pair + "Subtract\n      a = A\n      b = B"), 0.25 - kPi / 32, 1e-3);
  CHECK_NEAR(area(pair + "Expand\n      source = A\n      amount = 0.1"), 0.45 + kPi * 0.01, 1e-3);
  CHECK_NEAR(area(pair + "Contract\n      source = A\n      amount = 0.1"), 0.09, 1e-3);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
