#include <numeric>

#include "runtime/maps/alpha.hpp"
#include "runtime/maps/filter.hpp"
#include "tests/support/graphs.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(runtime_mips)

using Painter = std::function<Rgba8(int x, int y)>;

std::shared_ptr<Image> painted(int width, int height, const Painter& paint) {
  auto image = std::make_shared<Image>(Format::Rgba8, width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image->row<Rgba8>(y)[x] = paint(x, y);
  }
  return image;
}

Painter rows(Rgba8 even, Rgba8 odd) {
  return [=](int, int y) { return y % 2 == 0 ? even : odd; };
}

Texel smallest(Usage usage, const Painter& paint, Maps others = {}) {
  others[usage] = painted(4, 4, paint);
  return texel(mip_levels({.images = others}, usage).back(), 0, 0);
}

BOOST_AUTO_TEST_CASE(light_is_averaged_as_light_and_numbers_as_numbers) {
  // Half of white's light is sRGB 187.5, and half of 128's is 92.4.
  const Painter stripes = rows({255, 128, 0, 255}, {0, 0, 0, 255});
  CHECK_TEXEL(smallest(Usage::BaseColor, stripes), 188, 92, 0, 255);
  CHECK_TEXEL(smallest(Usage::Emissive, stripes), 188, 92, 0, 255);
  CHECK_TEXEL(smallest(Usage::Orm, rows({200, 100, 0, 255}, {0, 0, 50, 255})), 100, 50, 25, 255);
}

BOOST_AUTO_TEST_CASE(normals_stay_unit_length_and_their_spread_becomes_roughness) {
  const Painter ridges = rows({128, 218, 218, 255}, {128, 37, 218, 255});
  BOOST_TEST(distance(smallest(Usage::Normal, ridges), {128, 128, 255, 255}) <= 1);
  const Painter glossy = rows({255, 40, 0, 255}, {255, 40, 0, 255});
  BOOST_TEST(smallest(Usage::Orm, glossy, {{Usage::Normal, painted(4, 4, ridges)}})[1] > 150);
  const Painter slope = rows({128, 218, 218, 255}, {128, 218, 218, 255});
  BOOST_TEST(smallest(Usage::Orm, glossy, {{Usage::Normal, painted(4, 4, slope)}})[1] == 40);
}

BOOST_AUTO_TEST_CASE(a_cutout_keeps_its_coverage_and_its_colour_at_every_level) {
  Random random(4);
  for (const double share : {0.1, 0.3, 0.8}) {
    const auto net =
        painted(64, 48, [&](int, int) { return random.real() < share ? Rgba8{30, 160, 90, 255} : Rgba8{}; });
    for (const Image& level : mip_levels({.images = {{Usage::BaseColor, net}}}, Usage::BaseColor)) {
      const std::span texels(level.row<Rgba8>(0), level.bytes().size() / 4);
      const auto count = static_cast<double>(texels.size());
      const auto solid = static_cast<double>(std::ranges::count(texels, Rgba8{30, 160, 90, 255}));
      BOOST_TEST(solid + static_cast<double>(std::ranges::count(texels, Rgba8{30, 160, 90, 0})) == count);
      CHECK_NEAR(solid / count, share, 0.03 + 1 / count);
    }
  }
}

BOOST_AUTO_TEST_CASE(an_odd_row_counts) {
  const auto image =
      painted(1, 3, [](int, int y) { return Rgba8{static_cast<std::uint8_t>(y == 2 ? 240 : 0), 0, 0, 255}; });
  CHECK_TEXEL(texel(resampled({{Usage::Orm, image}}, Usage::Orm, 1, 1), 0, 0), 80, 0, 0, 255);
}

BOOST_AUTO_TEST_CASE(clear_texels_take_the_nearest_colour_round_the_edge_if_it_repeats) {
  for (const Wrap wrap : {Wrap::Repeat, Wrap::Clamp}) {
    const auto image = painted(9, 1, [](int x, int) {
      return x == 0 ? Rgba8{200, 0, 0, 255} : x == 5 ? Rgba8{0, 0, 200, 9} : Rgba8{};
    });
    BOOST_TEST(bleed(*image, wrap));
    CHECK_TEXEL(texel(*image, 1, 0), 200, 0, 0, 0);
    CHECK_TEXEL(texel(*image, 5, 0), 0, 0, 200, 9);
    BOOST_TEST(texel(*image, 8, 0)[0] == (wrap == Wrap::Repeat ? 200 : 0));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
