#include <fmt/format.h>

#include "tests/support/baked.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_charts)

struct Overlaps {
  int covered = 0;  // of four points in each texel
  int twice = 0;
  float farthest = 0;  // metres between two points whose bilinear reading shares a texel
};

/// In plain numbers, since the tests are not optimised.
Overlaps overlaps_of(const Model& level) {
  Overlaps found;
  std::vector<std::vector<bool>> covered;
  std::vector<std::vector<std::optional<Float3>>> readers;
  for (const auto [width, height] : level.lightmaps.value().pages) {
    covered.emplace_back(std::size_t{4} * width * height);
    readers.emplace_back(static_cast<std::size_t>(width) * height);
  }
  for (const LitTriangle& triangle : lit_triangles(level)) {
    const int width = level.lightmaps.value().pages[triangle.page][0];
    const float* const a = triangle.texels[0].data();
    const float* const b = triangle.texels[1].data();
    const float* const c = triangle.texels[2].data();
    const auto read = [&](float x, float y, const Float3& point) {
      for (int tap = 0; tap < 4; ++tap) {
        const auto column = static_cast<std::size_t>(x + (tap % 2 == 0 ? -0.49F : 0.49F));
        const auto row = static_cast<std::size_t>(y + (tap / 2 == 0 ? -0.49F : 0.49F));
        std::optional<Float3>& first = readers[triangle.page].at(row * width + column);
        if (!first) first = point;
        found.farthest = std::max(found.farthest, std::hypot(point[0] - (*first)[0], point[1] - (*first)[1],
                                                             point[2] - (*first)[2]));
      }
    };
    std::array<Float3, 3> corners{};
    for (std::size_t i = 0; i < 3; ++i) {
      std::copy_n(triangle.corners[i].data(), 3, corners[i].begin());
      read(triangle.texels[i].x(), triangle.texels[i].y(), corners[i]);
    }
    const float whole = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    const auto halves = [&](int axis) {
      return std::minmax(
          {static_cast<int>(2 * a[axis]), static_cast<int>(2 * b[axis]), static_cast<int>(2 * c[axis])});
    };
    const auto [left, right] = halves(0);
    const auto [top, bottom] = halves(1);
    for (int i = 0; whole > 1e-3F && i < (right - left + 1) * (bottom - top + 1); ++i) {
      const int column = left + i % (right - left + 1);
      const int row = top + i / (right - left + 1);
      const float x = (static_cast<float>(column) + 0.43F) / 2;
      const float y = (static_cast<float>(row) + 0.59F) / 2;
      const float v = ((x - a[0]) * (c[1] - a[1]) - (y - a[1]) * (c[0] - a[0])) / whole;
      const float w = ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / whole;
      if (v < 1e-3F || w < 1e-3F || v + w > 1 - 1e-3F) continue;
      auto cell = covered[triangle.page][static_cast<std::size_t>(row) * 2 * width + column];
      ++(cell ? found.twice : found.covered);
      cell = true;
      const auto along = [&](int k) {
        return corners[0][k] * (1 - v - w) + corners[1][k] * v + corners[2][k] * w;
      };
      read(x, y, {along(0), along(1), along(2)});
    }
  }
  return found;
}

void check_unwrapped(Model level) {
  charts::unwrap_level(level);
  const Overlaps found = overlaps_of(level);
  BOOST_TEST(found.covered > 1000);
  BOOST_TEST(found.twice == 0);
  // Two texels along each axis, on a face that is turned 45 degrees from its chart.
  BOOST_TEST(found.farthest < 4 / level.lighting.texels);
}

BOOST_AUTO_TEST_CASE(the_charts_of_the_keep_do_not_overlap) {
  Project project(folder_reader(SOURCE_DIR "/recipes"));
  Report report;
  check_unwrapped(Blueprint(project, project.open("keep.recipe", report)->assets.at(0), report).build());
}

BOOST_AUTO_TEST_CASE(nor_do_those_of_random_solids) {
  Random random(18);
  for (int scene = 0; scene < 12; ++scene) {
    std::string solids = "  Geometry\n";
    for (int i = 0; i < 6; ++i) {
      const auto three = [&](double low, double high) {
        return fmt::format("F3({:.3f}, {:.3f}, {:.3f})", random.real(low, high), random.real(low, high),
                           random.real(low, high));
      };
      solids += fmt::format(
          "    {} S{}\n      surface = iron\n      operation = {}\n      size = {}\n      position = {}\n    "
          "  rotation = {}\n",
          random.pick(std::array{"Box", "Cylinder", "Sphere", "Wedge", "Arch"}), i,
          random.pick(std::array{"Add", "Add", "Subtract"}), three(0.03, 1.5), three(-0.5, 1), three(0, 90));
    }
    check_unwrapped(model_of({{"main.recipe", map_of(".../.s./...", symbol("s", "tile = heap"))},
                              {"heap.recipe", floor_fixture(solids)}},
                             {.level = {.chunk_side = random.between(1, 3)}}));
  }
}

BOOST_AUTO_TEST_CASE(a_ramp_that_winds_over_itself_is_cut) {
  constexpr int kSteps = 72;
  std::string ramp = "vn 0 1 0\n";
  for (int i = 0; i <= kSteps; ++i) {
    for (const double radius : {0.4, 1.4})
      ramp += fmt::format("v {} {} {}\n", radius * std::sin(i * 0.25), 0.1 + i * 0.035,
                          radius * std::cos(i * 0.25));
    if (i > 0) ramp += fmt::format("f {}//1 {}//1 {}//1 {}//1\n", 2 * i - 1, 2 * i, 2 * i + 2, 2 * i + 1);
  }
  check_unwrapped(
      model_of({{"main.recipe", map_of("..../..../.r.r/....", symbol("r", "tile = ramp"))},
                {"ramp.recipe",
                 floor_fixture("  Geometry\n    Mesh Ramp\n      path = \"ramp.obj\"\n      surface = iron")},
                {"ramp.obj", ramp}}));
}

BOOST_AUTO_TEST_CASE(a_level_too_large_for_one_page_takes_several) {
  std::string rows(40, '.');
  for (int row = 1; row < 8; ++row) rows += "/" + std::string(40, '.');
  Model level =
      model_of({{"main.recipe", map_of(rows, "  Lighting\n    texels = 128")}}, {.level = {.chunk_side = 8}});
  charts::unwrap_level(level);
  const LightmapLayout& layout = level.lightmaps.value();
  BOOST_TEST(layout.pages.size() > 1U);
  for (const auto [width, height] : layout.pages) BOOST_TEST(std::max(width, height) <= 4096);
  for (const LitTriangle& triangle : lit_triangles(level)) {
    const float metres = (triangle.corners[1] - triangle.corners[0]).norm();
    CHECK_NEAR((triangle.texels[1] - triangle.texels[0]).norm(), 128 * metres, 0.01);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
