#include <fmt/format.h>
#include <numbers>

#include "compiler/recipe/lowerer.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_generators)

// The language's hashes and generators, written again one pixel at a time in doubles.
using U64 = std::uint64_t;

U64 mix(U64 x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111eb;
  return x ^ (x >> 31U);
}
double chance(U64 hash) { return static_cast<double>(hash >> 40U) / 16777215; }
U64 cell(int i, int j, int columns, int rows, U64 seed) {
  return mix(seed ^ std::rotl(U64((i + columns) % columns), 17) ^ std::rotl(U64((j + rows) % rows), 43));
}
U64 pattern_seed(U64 seed) { return mix(mix(mix(1) ^ ((0xcbf29ce484222325 ^ 'P') * 0x1000000001b3)) ^ seed); }

double octave(bool gradient, double u, double v, int columns, int rows, U64 seed) {
  const auto i = static_cast<int>(u * columns);
  const auto j = static_cast<int>(v * rows);
  double sum = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const int right = corner % 2;
    const int below = corner / 2;
    const double dx = u * columns - i - right;
    const double dy = v * rows - j - below;
    const double r = chance(cell(i + right, j + below, columns, rows, seed));
    const auto weight = [](double d) { return 1 - d * d * (3 - 2 * std::abs(d)); };
    sum += weight(dx) * weight(dy) *
           (gradient ? std::cos(2 * std::numbers::pi * r) * dx + std::sin(2 * std::numbers::pi * r) * dy : r);
  }
  return gradient ? sum / std::numbers::sqrt2 + 0.5 : sum;
}

std::vector<double> tabulate(int width, int height, const std::function<double(double, double)>& function) {
  std::vector<double> values;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) values.push_back(function((x + 0.5) / width, (y + 0.5) / height));
  }
  return values;
}

BOOST_AUTO_TEST_CASE(the_hash_is_splitmix64) {
  ir::Builder builder;
  BOOST_TEST(ir::hash(builder.u64(0)).node().bits == 0xe220a8397b1dcdaf);
}

BOOST_AUTO_TEST_CASE(noise_matches_a_pixel_by_pixel_version_from_one_cell_to_more_cells_than_pixels) {
  for (const bool gradient : {false, true}) {
    for (const int scale : {1, 3, 17, 150}) {
      const auto expected = tabulate(70, 37, [&](double u, double v) {
        const U64 seed = mix(mix(1) ^ 9U);
        const auto ridge = [&](int o) {
          return 1 - std::abs(2 * octave(gradient, u, v, scale << o, 2 << o, mix(seed ^ U64(o))) - 1);
        };
        return (ridge(0) + 0.25 * ridge(1)) / 1.25;
      });
      const std::string noise = fmt::format(
          "  Noise N\n    type = {}\n    fractal = Ridged\n    scale = I2({}, 2)\n    octaves = 2\n    "
          "persistence = 0.25\n    seed = 9",
          gradient ? "Perlin" : "Value", scale);
      BOOST_TEST(largest_difference(heights(70, 37, noise), expected) < 1e-4);
    }
  }
}

BOOST_AUTO_TEST_CASE(voronoi_matches_a_pixel_by_pixel_search) {
  for (const int cells : {1, 2, 7, 60}) {
    const auto expected = tabulate(70, 37, [&](double u, double v) {
      std::vector<double> distances;
      for (int k = 0; k < 9; ++k) {
        const int i = static_cast<int>(u * cells) + k % 3 - 1;
        const int j = static_cast<int>(v * 3) + k / 3 - 1;
        const U64 hash = cell(i, j, cells, 3, pattern_seed(4));
        distances.push_back(std::hypot(u * cells - i - 0.5 - 0.8 * (chance(hash) - 0.5),
                                       v * 3 - j - 0.5 - 0.8 * (chance(mix(hash ^ 1U)) - 0.5)));
      }
      std::ranges::sort(distances);
      return 1 - distances[0] / distances[1];
    });
    BOOST_TEST(
        largest_difference(
            heights(70, 37,
                    fmt::format(
                        "  Pattern P\n    Voronoi\n      cells = I2({}, 3)\n      bevel = 1\n      seed = 4",
                        cells)),
            expected) < 1e-4);
  }
}

BOOST_AUTO_TEST_CASE(each_brick_draws_its_own_random_number) {
  const auto expected = tabulate(64, 32, [](double u, double v) {
    const auto row = static_cast<int>(v * 4);
    return chance(mix(mix(1) ^ cell(static_cast<int>(u * 4 + 0.5 * (row % 2)), row, 4, 4, pattern_seed(0)) ^
                      std::rotl(U64{7}, 23)));
  });
  BOOST_TEST(largest_difference(heights(64, 32,
                                        "  Pattern P\n    Bricks\n      columns = 4\n      rows = 4\n  "
                                        "Output\n    height = Random(P.id, 0, 1, 7)"),
                                expected) < 2e-5);
}

BOOST_AUTO_TEST_CASE(gaps_are_a_share_of_the_cell_on_each_axis) {
  const std::vector<double> h = heights(256, 256,
                                        "  Pattern P\n    Bricks\n      columns = 2\n      rows = 8\n      "
                                        "gap = 0.125\n      stagger = 0\n      bevel = 0");
  int across = 0;
  int down = 0;
  for (std::size_t i = 0; i < 256; ++i) {
    across += h[std::size_t{16} * 256 + i] == 0 ? 1 : 0;
    down += h[i * 256 + 64] == 0 ? 1 : 0;
  }
  BOOST_TEST(across == 2 * 16);
  BOOST_TEST(down == 8 * 4);
}

BOOST_AUTO_TEST_CASE(regular_discs_cover_the_area_of_their_circles) {
  const std::vector<double> h = heights(256, 256,
                                        "  Pattern P\n    Discs\n      cells = I2(2, 2)\n      jitter = 0\n  "
                                        "    radius = 0.8\n      bevel = 0");
  CHECK_NEAR(static_cast<double>(std::ranges::count(h, 1.0)) / 65536, std::numbers::pi * 0.16, 2e-3);
}

/// An expression along a line at a fixed u (axis 0) or v, which may lie outside 0..1.
std::vector<double> along(const std::string& members, int axis, double at, std::uint64_t seed) {
  Project project(memory_reader({{"main.recipe", tile(1, 1, members)}}));
  Compilation result;
  const Block& root = *project.open("main.recipe", result)->assets[0].root();
  const Options options{.seed = seed};
  Job job{project, options, result};
  const ir::Canvas canvas(job.builder, 32, 1, Wrap::Repeat);
  const Environment environment{options.palette};
  RecipeLowerer lowerer(root, job, environment, canvas, {1, 1});
  const ir::Point position =
      axis == 0 ? ir::Point{lowerer.number(at), canvas.uv().x} : ir::Point{canvas.uv().x, lowerer.number(at)};
  const Field& height = (*root.child(BlockKind::Output))[key::output::kHeight];
  const std::array roots{canvas.plane(lowerer.scalar(height, lowerer.start().at(position))).id};
  BOOST_TEST_REQUIRE(result.diagnostics.format() == "");
  const Plan plan = make_plan(job.builder.nodes(), roots, 0);
  return values_of(*Evaluator(plan).run().outputs[0]);
}

BOOST_AUTO_TEST_CASE(every_generator_is_seamless_across_seeds_and_counts) {
  const std::vector<std::string> generators{
      "Bricks\n      columns = {0}\n      rows = {2}",
      "Bricks\n      columns = {0}\n      rows = {1}\n      stagger = 0",
      "Voronoi\n      cells = I2({0}, {1})",
      "Discs\n      cells = I2({0}, {1})",
      "Voronoi\n      cells = I2({0}, {1})\n      rounding = 0.2",
      "Hexagons\n      columns = {0}\n      rows = {2}",
      "Herringbone\n      length = {0}\n      repeats = 1",
      "Herringbone\n      length = 2\n      repeats = {1}\n      diagonal = true",
      "Planks\n      columns = {0}\n      rows = {1}",
      "Planks\n      columns = {0}\n      rows = {1}\n      vertical = true",
      "Ashlar\n      columns = {0}\n      rows = {1}",
      "Rings\n      rows = {0}\n      length = 0.{1}",
      "Weave\n      columns = {2}\n      rows = {2}",
      "Scatter\n      cells = I2({0}, {2})\n      stagger = 0.5\n      jitter = 0.4\n      combine = Highest",
      "Scatter\n      count = {0}{1}\n      combine = Add",
      "Scatter\n      count = {0}{1}"};
  for (int seed = 0; seed < 100; ++seed) {
    const int across = seed % 9 + 1;
    const int down = seed / 9 % 9 + 1;
    const std::string noise =
        fmt::format("  Noise N\n    type = {}\n    scale = I2({}, {})\n    octaves = 2\n",
                    std::array{"Value", "Perlin", "Cellular", "Scratches"}.at(seed % 4), across, down);
    for (const std::string& generator : generators) {
      // The profile falls to 0 at each border, so weighting by it makes the ids continuous too.
      const std::string members =
          noise + "  Pattern P\n    " + fmt::format(fmt::runtime(generator), across, down, 2 * down) +
          "\n      bevel = 1\n      warp = N\n  Output\n    height = N + P.height * Random(P.id, 1, 2)";
      BOOST_TEST_INFO_SCOPE(members << "\nseed " << seed);
      if (generator.starts_with("Weave") || seed % 4 == 3) {
        // These are too steep to be compared across the border, so they are compared a whole tile apart.
        BOOST_TEST(largest_difference(along(members, seed % 2, 0.03125, seed),
                                      along(members, seed % 2, 1.03125, seed)) < 0.02);
        continue;
      }
      for (int axis = 0; axis < 2; ++axis) {
        BOOST_TEST(largest_difference(along(members, axis, 0x1p-20, seed),
                                      along(members, axis, 1 - 0x1p-20, seed)) < 0.01);
        BOOST_TEST(largest_difference(along(members, axis, 0.3125, seed),
                                      along(members, axis, 1.3125, seed)) < 1e-3);
      }
    }
  }
}

/// The most that an expression jumps at the border.
double seam_of(const std::string& members, std::uint64_t seed) {
  double most = 0;
  for (int axis = 0; axis < 2; ++axis)
    most = std::max(most, largest_difference(along(members, axis, 0x1p-22, seed),
                                             along(members, axis, 1 - 0x1p-22, seed)));
  return most;
}

BOOST_AUTO_TEST_CASE(weaves_and_scratches_meet_themselves_at_the_border) {
  for (int seed = 0; seed < 60; ++seed) {
    const int over = seed % 3 + 1;
    const int under = seed / 3 % 2 + 1;
    const std::string weave = fmt::format(
        "  Pattern P\n    Weave\n      columns = {}\n      rows = {}\n      over = {}\n      under = {}\n    "
        "  shift = {}\n      bevel = 1\n  Output\n    height = P.height",
        (over + under) * (seed % 4 + 1), (over + under) * (seed % 5 + 1), over, under, seed % 7);
    BOOST_TEST(seam_of(weave, seed) < 1e-3, weave);
    const std::string scratches = fmt::format(
        "  Noise N\n    type = Scratches\n    scale = I2({}, {})\n    width = 0.2\n    octaves = 2\n  "
        "Output\n    height = N",
        seed % 7 + 1, seed % 5 + 1);
    BOOST_TEST(seam_of(scratches, seed) < 1e-3, scratches);
  }
  BOOST_TEST(seam_of("  Noise N\n    type = Scratches\n    width = 0.2\n  Space S\n    position = F2(U * "
                     "0.9, V * 0.9)\n  Value X\n    space = S\n    source = N\n  Output\n    height = X",
                     1) > 0.05);
}

BOOST_AUTO_TEST_CASE(a_bond_runs_on_across_the_border_exactly_when_the_checker_is_silent) {
  // Values agree at the border even where the bond breaks, since a bed joint lies there. So look at the head
  // joints.
  for (int rows = 2; rows < 10; ++rows) {
    const std::string members =
        fmt::format("  Pattern P\n    Bricks\n      columns = 2\n      rows = {}\n      bevel = 0", rows);
    const std::vector<double> pixels = heights(128, 9 * rows, members);
    const auto course = [&](int row) {
      return std::vector(pixels.begin() + (9 * row + 4) * 128, pixels.begin() + (9 * row + 5) * 128);
    };
    std::vector<double> next = course(rows - 1);
    std::ranges::rotate(next, next.begin() + 32);
    BOOST_TEST((next == course(0)) == problems(tile(128, 9 * rows, members)).empty(), rows << " rows");
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
