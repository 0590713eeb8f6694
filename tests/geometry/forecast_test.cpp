#include "geometry/forecast/forecast.hpp"

#include <fmt/format.h>

#include "geometry/estimate.hpp"
#include "geometry/map/map_level.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_forecast)

std::string floor_fixture(const std::string& geometry) {
  return "Tile\n placement = Fixture\n host = Floor\n Geometry\n" + geometry;
}

/// `across` times `across` cubes that touch nothing, each too small to span a texel.
std::string loose_cubes(int across) {
  return floor_fixture(fmt::format(
      "  Box B\n   surface = iron\n   size = F3(0.01, 0.01, 0.01)\n   position = F3(0.02, 1, 0.02)\n"
      "   repeat = I3({0}, 1, {0})\n   spacing = F3({1}, 1, {1})\n",
      across, 1.0 / across));
}

std::string rows_of(int side, const std::function<char(int x, int z)>& key_at) {
  std::string rows;
  for (int z = 0; z < side; ++z) {
    if (z > 0) rows += '/';
    for (int x = 0; x < side; ++x) rows += key_at(x, z);
  }
  return rows;
}

/// The keys `a` and `b` place those tiles.
class TwoTileLevel {
 public:
  TwoTileLevel(const std::string& rows, const std::string& a, const std::string& b)
      : project_(memory_reader(with_plain_tiles(
            {{"main.recipe",
              map_of(rows, symbol("a", "Place\n      tile = a") + symbol("b", "Place\n      tile = b"))},
             {"a.recipe", a},
             {"b.recipe", b}}))),
        blueprint_(project_, project_.open("main.recipe", report_)->assets.at(0), report_) {}

  forecast::Forecast foreseen(const forecast::Wanted& wanted = {}) {
    BOOST_TEST_REQUIRE(blueprint_.level() != nullptr, report_.diagnostics.format());
    return forecast::check_level(blueprint_.kit(), *blueprint_.level()->layout(), wanted);
  }

  [[nodiscard]] const Blueprint& blueprint() const { return blueprint_; }

 private:
  Project project_;
  Report report_;
  Blueprint blueprint_;
};

BOOST_AUTO_TEST_CASE(draws_that_agree_are_trusted_and_one_large_draw_among_small_ones_is_not) {
  Estimate even;
  Estimate uneven;
  for (int draw = 0; draw < 30; ++draw) {
    even.add(100);
    uneven.add(draw == 0 ? 3000 : 0);
  }
  CHECK_NEAR(even.least(), 90, 1e-9);
  CHECK_NEAR(even.agreed(), 100, 1e-9);
  CHECK_NEAR(uneven.likely(), 100, 1e-9);
  BOOST_TEST(uneven.agreed() == 0);
}

BOOST_AUTO_TEST_CASE(every_draw_ends_in_one_region_and_regions_do_not_overlap) {
  Random random(5);
  std::vector<forecast::Item> items(20'000);
  for (forecast::Item& item : items) {
    const csg::Point at{random.between(0, 999'999), random.between(0, 9'999), random.between(0, 99'999)};
    item = {csg::Box{at, at}.grown(random.between(1, 500)), static_cast<float>(random.between(1, 20))};
  }
  const csg::Box all = csg::Box{}.grown(2'000'000);
  const std::vector<forecast::Region> regions = forecast::draw_regions(items, {all, spread_draws(200)}, 1);
  std::size_t draws = 0;
  double middles = 0;  // of items, as the regions foretell them
  for (const forecast::Region& region : regions) {
    draws += region.draws.size();
    for (const forecast::Region& other : regions)
      BOOST_TEST((&other == &region || other.box.intersection(region.box).empty()));
    const auto held = std::ranges::count_if(region.items, [&](std::uint32_t item) {
      const csg::Point& corner = items[item].box.low;
      return region.box.hull({corner, corner}) == region.box;
    });
    middles += static_cast<double>(held * std::ssize(region.draws)) / region.chance / 200;
  }
  BOOST_TEST(draws == 200U);
  CHECK_NEAR(middles, 20'000, 1000);
}

BOOST_AUTO_TEST_CASE(a_loose_cube_is_foretold_as_twelve_triangles_and_six_charts_of_four_texels) {
  TwoTileLevel level(rows_of(100, [](int, int) { return 'a'; }), loose_cubes(7), loose_cubes(1));
  const forecast::Forecast foreseen = level.foreseen({.texels = 4});
  const double cubes = 100 * 100 * 49;
  const double shell = (2 * 100 * 100 + 400 * 3) * 16;
  CHECK_NEAR(foreseen.triangles / (12 * cubes), 1, 0.1);
  CHECK_NEAR(foreseen.texels / (24 * cubes + shell), 1, 0.1);
  BOOST_TEST(!foreseen.may_pass_triangles);
}

BOOST_AUTO_TEST_CASE(uneven_levels_are_never_foretold_as_much_larger_than_they_are) {
  for (int seed = 0; seed < 8; ++seed) {
    Random random(seed);
    const std::array across{random.between(2, 5), random.between(8, 40)};
    const double dense = random.real(0, 0.2);
    const int period = random.between(2, 9);
    double cubes = 0;
    const std::string rows = rows_of(120, [&](int x, int z) {
      const bool is_dense = (seed % 2 == 0 || (x < 60 && z % period == 0)) && random.real() < dense;
      cubes += across[is_dense] * across[is_dense];
      return is_dense ? 'b' : 'a';
    });
    const double ratio =
        TwoTileLevel(rows, loose_cubes(across[0]), loose_cubes(across[1])).foreseen().triangles /
        (12 * cubes);
    BOOST_TEST((ratio > 0.8 && ratio < 1.1), "seed " << seed << " gave " << ratio);
  }
}

BOOST_AUTO_TEST_CASE(boxes_that_merge_are_not_refused_for_the_triangles_that_they_would_have_apart) {
  // 2.56 million bars make one slab.
  const std::string bars = floor_fixture(
      "  Box B\n   surface = iron\n   count = 16\n   size = F3(0.0625, 0.1, 1)\n   position = F3(Index / 16, "
      "0, 0)\n");
  BOOST_TEST(TwoTileLevel(rows_of(400, [](int, int) { return 'a'; }), bars, bars).foreseen().triangles < 1e5);
}

BOOST_AUTO_TEST_CASE(shelves_with_no_headroom_are_not_foretold_as_floors) {
  const std::string shelves = floor_fixture(
      "  Box B\n   surface = iron\n   size = F3(150, 0.001, 150)\n   repeat = I3(1, 64, 1)\n   count = 20\n"
      "   spacing = F3(0, 0.002, 0)\n   position = F3(0, Index * 0.128, 0)\n");
  const std::string rows = rows_of(160, [](int x, int z) { return x + z == 0 ? 'a' : '.'; });
  // One sheet of the mesh has a quad or two in each square of 4 m.
  BOOST_TEST(TwoTileLevel(rows, shelves, shelves).foreseen({.agent = Agent()}).quads < 2 * 40 * 40);
}

BOOST_AUTO_TEST_CASE(a_level_is_not_refused_for_heavy_tiles_that_come_first_or_for_parts_that_are_shared) {
  const std::string heap = floor_fixture(
      "  Sphere S\n   surface = iron\n   count = 30\n   size = F3(0.01, 0.01, 0.01)\n"
      "   position = F3(Random(Id, 0, 1), Index * 0.02, 0)\n");
  // Each is one of 200 spheres, of about 2,000 facets.
  const std::string statue = floor_fixture(
      "  Part P\n   collide = None\n   Sphere S\n    surface = iron\n    sides = 64\n"
      "    size = F3(0.1 + Floor(Random(Id, 0, 200)) / 400, 0.5, 0.5)\n");
  const TwoTileLevel level(rows_of(100, [](int, int z) { return z < 4 ? 'a' : 'b'; }), heap, statue);
  BOOST_TEST_REQUIRE(level.blueprint().level() != nullptr);
  BOOST_TEST(level.blueprint().level()->layout()->tiles.size() == 10'000U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
