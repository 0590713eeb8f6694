#include <fmt/format.h>
#include <set>

#include "runtime/filters/filters.hpp"
#include "runtime/image/mips.hpp"
#include "runtime/inspect/measures.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(runtime_relief)

Bake slope(int side, const std::string& height, const std::string& extra = "") {
  return bake_text(tile(side, side, extra + "  Output\n    depth = 1\n    height = " + height),
                   {.usages = {Usage::Normal, Usage::NormalGreenDown}});
}

BOOST_AUTO_TEST_CASE(normals_point_away_from_the_rise_with_green_up_at_any_size) {
  for (const int side : {64, 1024}) {
    CHECK_TEXEL(texel(slope(side, "0.5"), Usage::Normal, 9, 9), 128, 128, 255, 255);
    CHECK_TEXEL(texel(slope(side, "U"), Usage::Normal, 9, 9), 37, 128, 218, 255);
    CHECK_TEXEL(texel(slope(side, "V"), Usage::Normal, 9, 9), 128, 218, 218, 255);
    CHECK_TEXEL(texel(slope(side, "V"), Usage::NormalGreenDown, 9, 9), 128, 37, 218, 255);
  }
  CHECK_TEXEL(texel(slope(64, "U", "  wrap = Clamp\n"), Usage::Normal, 0, 0), 37, 128, 218, 255);
  CHECK_TEXEL(texel(slope(64, "U * 2", "  coverage = I2(2, 1)\n"), Usage::Normal, 9, 9), 37, 128, 218, 255);
}

BOOST_AUTO_TEST_CASE(a_gentle_ramp_does_not_band) {
  const Bake baked = bake_text(tile(1024, 2, "  Output\n    height = U"));
  const std::vector<double> levels = values_of(*baked.find(Usage::Height));
  BOOST_TEST(std::set(levels.begin(), levels.end()).size() == 1024U);
  for (int x = 1; x < 1023; ++x)
    BOOST_TEST(distance(texel(baked, Usage::Normal, x, 0), texel(baked, Usage::Normal, 1, 0)) == 0);
}

BOOST_AUTO_TEST_CASE(occlusion_is_the_mean_sine_of_the_horizon_at_any_size) {
  // At the bottom of a cone with 45 degree sides, every horizon has a sine of 0.707.
  for (const int side : {129, 513}) {
    const Bake baked = bake_text(tile(side, side, "  Output\n    depth = 0.1\n    height = Radius * 10"));
    CHECK_NEAR(texel(baked, Usage::Orm, side / 2, side / 2)[0], 75, 1);
    BOOST_TEST(texel(baked, Usage::Orm, 0, 0)[0] == 255);
  }
}

BOOST_AUTO_TEST_CASE(a_bump_across_the_edge_is_the_same_bump_rolled) {
  const auto bump = [](double shift) {
    return bake_text(tile(64, 48,
                          fmt::format("  Height H\n    source = Smoothstep(0.2, 0.1, Abs(Fract(U + {0}) - "
                                      "0.5) + Abs(Fract(V + {0}) - 0.5))\n    Blur\n      radius = 7",
                                      shift)));
  };
  const Bake middle = bump(0);
  for (const auto& [usage, image] : bump(0.5).images) {
    BOOST_TEST(largest_delta(rolled(*image, 32, 24).to_rgba8(), middle.find(usage)->to_rgba8()) <= 1,
               name_of(usage));
  }
}

BOOST_AUTO_TEST_CASE(scale_keeps_the_look) {
  const std::string recipe = tile(64, 64,
                                  "  Pattern P\n    Voronoi\n      bevel = 1\n  Height H\n    source = "
                                  "P.height\n    Blur\n      radius = 8");
  const Bake small = bake_text(recipe);
  const Bake large = bake_text(recipe, {.bake_level_offset = -1});
  for (const Usage usage : {Usage::Height, Usage::Normal, Usage::Orm}) {
    BOOST_TEST(largest_delta(halve(large.find(usage)->to_rgba8()), small.find(usage)->to_rgba8()) <= 8,
               name_of(usage));
  }
}

BOOST_AUTO_TEST_CASE(blur_matches_a_direct_convolution_under_every_wrap) {
  Random random(1);
  Image source(Format::F32, 37, 21);
  for (int i = 0; i < 37 * 21; ++i) source.row<float>(0)[i] = random.real() < 0.3 ? 1 : 0;
  for (const Wrap wrap : {Wrap::Repeat, Wrap::Clamp, Wrap::Mirror}) {
    for (const double sigma : {0.2, 0.7, 3.0, 25.0}) {
      const auto along = [&](const std::function<double(int)>& at, int centre, int size) {
        double sum = 0;
        double total = 0;
        for (int d = -130; d <= 130; ++d) {
          total += std::exp(-d * d / (2 * sigma * sigma));
          sum += std::exp(-d * d / (2 * sigma * sigma)) * at(wrap_index(centre + d, size, wrap));
        }
        return sum / total;
      };
      std::vector<double> rows(std::size_t{37} * 21);
      std::vector<double> expected = rows;
      for (int i = 0; i < 37 * 21; ++i)
        rows[i] = along([&](int x) { return source.row<float>(i / 37)[x]; }, i % 37, 37);
      for (int i = 0; i < 37 * 21; ++i)
        expected[i] = along([&](int y) { return rows[y * 37 + i % 37]; }, i / 37, 21);
      BOOST_TEST(largest_difference(values_of(gaussian_blur(source, sigma, sigma, wrap)), expected) < 1.5e-3);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
