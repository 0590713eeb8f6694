// Paths, text, joined shapes and the generators of ornament, against closed forms.
#include <fmt/format.h>

#include <numbers>
#include <numeric>

#include "compiler/outline/svg_path.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_ornament)

constexpr int kFine = 96;

std::string drawing(const std::string& shapes, const std::string& height = "0.5 + D.distance / 2") {
  return fmt::format("  wrap = Clamp\n  Sdf D\n{}\n  Output\n    height = {}", shapes, height);
}
std::string path_of(const std::string& data, const std::string& more = "") {
  return fmt::format("    Shape S\n      Path\n        data = \"{}\"{}", data, more);
}

double field_error(const std::string& members, const std::function<double(double, double)>& expected) {
  std::vector<double> wanted;
  for (int y = 0; y < kFine; ++y) {
    for (int x = 0; x < kFine; ++x) wanted.push_back(expected((x + 0.5) / kFine, (y + 0.5) / kFine));
  }
  return largest_difference(heights(kFine, kFine, members), wanted);
}
double distance_error(const std::string& shapes, const std::function<double(double, double)>& expected) {
  return 2 * field_error(drawing(shapes), [&](double u, double v) { return 0.5 + expected(u, v) / 2; });
}
double mean_of(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

BOOST_AUTO_TEST_CASE(arcs_make_a_circle_and_a_ring) {
  const auto from_circle = [](double u, double v) { return std::hypot(u - 0.5, v - 0.5) - 0.3; };
  const std::string circle = "M20 50A30 30 0 0120 50.0A30 30 0 0 1 50 20a30 30 0 1 1-30 30";
  BOOST_TEST(distance_error(path_of(circle + "z", "\n        view = 100"), from_circle) < 2e-4);
  BOOST_TEST(distance_error(path_of(circle, "\n        view = 100\n        stroke = 0.1"),
                            [&](double u, double v) { return std::abs(from_circle(u, v)) - 0.05; }) < 2e-4);
}

BOOST_AUTO_TEST_CASE(a_path_is_filled_by_the_non_zero_rule) {
  const auto area = [](const std::string& data) {
    return mean_of(heights(200, 200, drawing(path_of(data), "D.coverage")));
  };
  CHECK_NEAR(area("M.1 .1H.9V.9H.1Z M.3 .3H.7V.7H.3Z"), 0.64, 1e-3);
  CHECK_NEAR(area("M.1 .1H.9V.9H.1Z M.3 .3V.7H.7V.3Z"), 0.48, 1e-3);
  // A parabola's segment is two thirds of its box.
  CHECK_NEAR(area("M.1 .5Q.3 .1 .5 .5T.9 .5Z"), 2 * 0.4 * 0.2 * 2 / 3, 1e-3);
}

BOOST_AUTO_TEST_CASE(random_strokes_match_a_search_of_every_segment) {
  Random random(5);
  for (const int count : {1, 7, 40, 300}) {
    std::vector<outline::Point> points;
    std::string data = "M";
    for (int i = 0; i <= count; ++i) {
      points.emplace_back(random.real(), random.real());
      data += fmt::format(" {} {}", points.back().real(), points.back().imag());
    }
    const auto nearest = [&](double u, double v) {
      double least = 9;
      for (int i = 0; i < count; ++i) {
        const outline::Point along = (outline::Point(u, v) - points[i]) / (points[i + 1] - points[i]);
        least = std::min(least, std::abs(along - std::clamp(along.real(), 0.0, 1.0)) *
                                    std::abs(points[i + 1] - points[i]));
      }
      return least - 0.005;
    };
    BOOST_TEST(distance_error(path_of(data, "\n        stroke = 0.01"), nearest) < 1e-4);
  }
}

BOOST_AUTO_TEST_CASE(relative_and_smooth_commands_mean_what_the_absolute_ones_do) {
  const auto drawn = [](const std::string& data) {
    return heights(48, 48, drawing(path_of(data, "\n        view = 10")));
  };
  BOOST_TEST(largest_difference(drawn("m1,1 2,0 h2v1c1 0 2 1 2 2s1 2-1 3e0l-5+1z"),
                                drawn("M1 1L3 1L5 1L5 2C6 2 7 3 7 4C7 5 8 6 6 7L1 8Z")) < 1e-4);
}

BOOST_AUTO_TEST_CASE(bad_path_data_is_located_at_its_byte) {
  for (const auto& [data, offset] : {std::pair("L1 1", 0),
                                     {"M0 0 L1 x", 8},
                                     {"M0 0 X", 5},
                                     {"M0 0 L1", 7},
                                     {"M0 0A1 1 0 2 0 1 1", 11},
                                     {"M0 0 L1e999 0", 6}})
    CHECK_LIST(problems(tile(8, 8, drawing(path_of(data)))), fmt::format("PR0006 7:{}", 17 + offset));
  CHECK_CONTAINS(messages({{"main.recipe", tile(8, 8, drawing(path_of("M0 0 L1e9 0")))}}), "1,000 times");
}

std::string text_of(const std::string& fields) { return "    Shape S\n      Text\n        " + fields; }

BOOST_AUTO_TEST_CASE(a_letter_has_the_size_and_the_place_that_its_font_gives) {
  // In DejaVu Sans, I is a rectangle of 202 x 1493 in an em of 2048, in the middle of its advance.
  const auto bar = [](double u, double v) {
    const double x = std::abs(u - 0.4) - 101 * 0.8 / 2048;
    const double y = std::abs(v - 0.6) - 746.5 * 0.8 / 2048;
    return std::hypot(std::max(x, 0.0), std::max(y, 0.0)) + std::min(std::max(x, y), 0.0);
  };
  BOOST_TEST(distance_error(text_of("text = \"I\"\n        size = 0.8\n        position = F2(0.4, 0.6)"),
                            bar) < 1e-4);
}

BOOST_AUTO_TEST_CASE(a_missing_font_or_letter_is_a_located_error) {
  CHECK_LIST(problems(tile(8, 8, drawing(text_of("text = \"A\"\n        font = gothic.ttf")))),
             "PR0008 8:16");
  CHECK_LIST(problems({{"main.recipe", tile(8, 8, drawing(text_of("text = \"A\"\n        font = a.ttf")))},
                       {"a.ttf", "no font"}}),
             "PR0008 main.recipe:8:16");
  CHECK_CONTAINS(messages({{"main.recipe", tile(8, 8, drawing(text_of("text = \"漢\"")))}}), "U+6F22");
}

BOOST_AUTO_TEST_CASE(lists_and_blends_join_shapes) {
  std::string discs;
  for (int i = 1; i <= 3; ++i)
    discs += fmt::format(
        "    Shape C{}\n      Ellipse\n        position = F2({}, 0.5)\n        size = F2(0.4, 0.4)\n", i,
        i / 4.0);
  const auto disc = [](int i, double u, double v) { return std::hypot(u - i / 4.0, v - 0.5) - 0.2; };
  BOOST_TEST(distance_error(discs + "    Shape S\n      Subtract\n        a = C1, C3\n        b = C2",
                            [&](double u, double v) {
                              return std::max(std::min(disc(1, u, v), disc(3, u, v)), -disc(2, u, v));
                            }) < 1e-4);
  BOOST_TEST(distance_error(discs + "    Shape S\n      Union\n        a = C1, C3\n        blend = 0.3",
                            [&](double u, double v) {
                              const double near =
                                  std::max(0.0, 1 - std::abs(disc(1, u, v) - disc(3, u, v)) / 0.3);
                              return std::min(disc(1, u, v), disc(3, u, v)) - 0.075 * near * near;
                            }) < 1e-4);
}

BOOST_AUTO_TEST_CASE(one_primitive_needs_no_shape_round_it) {
  const std::string disc = "    Ellipse\n      size = F2(0.5, 0.5)";
  BOOST_TEST(distance_error(disc, [](double u, double v) { return std::hypot(u - 0.5, v - 0.5) - 0.25; }) <
             1e-4);
  CHECK_LIST(problems(tile(8, 8, drawing(disc + "\n" + path_of("M0 0H1V1")))), "PR0007 5:5");
}

BOOST_AUTO_TEST_CASE(pick_chooses_among_shapes_that_take_parameters) {
  const auto disc = [](const char* size) {
    return fmt::format(
        "Sdf d\n  Parameter R\n    default = 0.1\n  Shape S\n    Ellipse\n      size = F2({0}, {0})\n  "
        "Output\n    coverage = S",
        size);
  };
  const Files files{{"a.recipe", disc("R")},
                    {"b.recipe", disc("2 * R")},
                    {"main.recipe", tile(4, 1,
                                         "  Sdf D\n    shape = a, b\n    pick = U * 4 - 2\n    Set\n      R "
                                         "= 0.2\n  Output\n    height = Abs(U - 0.5) - D.distance")}};
  BOOST_TEST(largest_difference(values_of(*bake_files(files).find(Usage::Height)), {0.1, 0.2, 0.1, 0.2}) <
             1e-4);
}

BOOST_AUTO_TEST_CASE(rings_have_units_of_about_one_length_that_face_outwards) {
  const std::string rings =
      "  Pattern P\n    Rings\n      rows = 3\n      length = 0.2\n      radius = F2(0.05, 0.5)\n      "
      "stagger = 0\n      joint = 0.01\n      rounding = 0\n  Output\n    height = ";
  const auto with = [](const auto& function) {
    return [function](double u, double v) {
      const double radius = std::hypot(u - 0.5, v - 0.5);
      if (radius < 0.05 || radius > 0.5) return 0.0;
      const double middle = 0.05 + (std::floor((radius - 0.05) / 0.15) + 0.5) * 0.15;
      const double step = 2 * std::numbers::pi / std::round(2 * std::numbers::pi * middle / 0.2);
      return function(radius, middle, step, std::abs(std::remainder(std::atan2(u - 0.5, 0.5 - v), step)));
    };
  };
  BOOST_TEST(
      field_error(rings + "(P.row >= 0) * P.v / 2", with([](double r, double middle, double, double angle) {
                    return (0.5 - (r * std::cos(angle) - middle) / 0.15) / 2;
                  })) < 1e-3);
  BOOST_TEST(field_error(rings + "P.distance", with([](double r, double middle, double step, double angle) {
                           return std::max(
                               0.0, std::min(0.075 - std::abs(r - middle), r * std::sin(step / 2 - angle)) -
                                        0.005);
                         })) < 1e-4);
}

BOOST_AUTO_TEST_CASE(a_twill_goes_over_two_and_under_one) {
  const auto found = heights(6, 6,
                             "  Pattern P\n    Weave\n      columns = 6\n      rows = 6\n      over = 2\n  "
                             "Output\n    height = P.row");
  for (int y = 0; y < 6; ++y) {
    for (int x = 0; x < 6; ++x) BOOST_TEST(found[y * 6 + x] == ((y - x + 6) % 3 == 2 ? 1 : 0));
  }
}

BOOST_AUTO_TEST_CASE(stamps_on_a_grid_combine_by_their_heights) {
  for (const bool adds : {false, true}) {
    const auto expected = [adds](double u, double v) {
      double height = 0;
      for (int row = -1; row <= 2; ++row) {
        for (int column = -2; column <= 2; ++column) {
          const double x = u - (column + 0.5 + 0.5 * (row & 1)) / 2;
          const double own =
              std::max(0.0, 1 - std::hypot(x, v - (row + 0.5) / 2) / 0.4) * (x / 0.8 + 0.5) / 2;
          height = adds ? height + own : std::max(height, own);
        }
      }
      return height;
    };
    BOOST_TEST(field_error(fmt::format("  Pattern P\n    Scatter\n      cells = I2(2, 2)\n      stagger = "
                                       "0.5\n      jitter = 0\n      size = 0.8\n      rotation = F2(0, 0)\n"
                                       "      bevel = 1\n      height = U / 2\n      combine = {}",
                                       adds ? "Add" : "Highest"),
                           expected) < 1e-4);
  }
}

BOOST_AUTO_TEST_CASE(cellular_noise_is_a_distance_with_one_zero_in_each_cell) {
  const auto found = heights(256, 256, "  Noise N\n    type = Cellular\n    scale = 4");
  // A disc of radius r about each of 16 points, less the little that they overlap.
  const auto near = static_cast<double>(std::ranges::count_if(found, [](double x) { return x < 0.1; }));
  CHECK_NEAR(near / 65536, std::numbers::pi * 0.01, 2e-3);
  for (std::size_t i = 1; i < 256; ++i) BOOST_TEST(std::abs(found[i] - found[i - 1]) < 4.0 / 256 + 1e-4);
}

BOOST_AUTO_TEST_CASE(scratches_cover_an_area_in_proportion_to_their_width) {
  const auto mean = [](double width) {
    return mean_of(heights(
        1024, 1024, fmt::format("  Noise N\n    type = Scratches\n    scale = 8\n    width = {}", width)));
  };
  // A scratch of half-length l and strength s holds (8 / 15) l s width, and those two are about 0.5 each.
  CHECK_NEAR(mean(0.04) / 0.04, 8.0 / 15 * 0.49 * 0.5, 0.03);
  CHECK_NEAR(mean(0.04) / mean(0.02), 2, 0.1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
