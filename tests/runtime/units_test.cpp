// Work that the evaluator saves: by units, by tables of lattices, by bands and by families.
#include <numbers>

#include "compiler/ir/attributes.hpp"
#include "compiler/plan/join.hpp"
#include "runtime/baker.hpp"
#include "runtime/codec/png.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(runtime_units)

std::uint64_t split_mix(std::uint64_t x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30U) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27U) * 0x94d049bb133111eb;
  return x ^ x >> 31U;
}

std::uint64_t hash_of_cell(std::uint64_t i, std::uint64_t j, std::uint64_t seed) {
  return split_mix(seed ^ std::rotl(i, 17) ^ std::rotl(j, 43));
}

double share_of(std::uint64_t hash) { return static_cast<double>(hash >> 40U) / 16777215; }

/// One pixel's noise, with nothing shared between pixels.
double plain_noise(ir::Op op, float u, float v, ir::Lattice lattice, std::uint64_t seed) {
  const float x = u * static_cast<float>(lattice.columns);
  const float y = v * static_cast<float>(lattice.rows);
  const auto weight = [](double t, int side) { return std::abs(1 - side - t * t * (3 - 2 * t)); };
  double sum = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const int right = corner % 2;
    const int lower = corner / 2;
    const double dx = x - std::floor(x);
    const double dy = y - std::floor(y);
    const double share = share_of(hash_of_cell((static_cast<int>(x) + right) % lattice.columns,
                                               (static_cast<int>(y) + lower) % lattice.rows, seed));
    const double angle = 2 * std::numbers::pi * share;
    const double slope = std::cos(angle) * (dx - right) + std::sin(angle) * (dy - lower);
    sum += weight(dx, right) * weight(dy, lower) *
           (op == ir::Op::ValueNoise ? share : 0.5 + slope / std::numbers::sqrt2);
  }
  return sum;
}

/// Slanted units of `outer` pixels a side, each cut into others of `inner`, seed a noise.
struct NoiseOnUnits {
  static constexpr int kWidth = 150;
  static constexpr int kHeight = 70;

  ir::Op op;
  int outer, inner;
  ir::Lattice lattice;
  int shear;

  [[nodiscard]] ir::Value lowered(const ir::Canvas& canvas) const {
    const auto [x, y] = canvas.pixel();
    ir::Builder& builder = canvas.builder();
    const auto cell = [&](ir::Value i, int side, ir::Value seed) {
      return builder.make(ir::Op::CellHash, {floor((i + 0.5) / side), floor((y + 0.5) / side), seed});
    };
    const ir::Value brick = cell(x + y * shear, outer, builder.u64(7));
    const ir::Value chip = cell(x, inner, hash(brick));
    const ir::Value noise = builder.make(op, {fract((x + y * shear) / 128), fract(y / 64), chip}, {lattice});
    return noise + unit(brick) * 2 - unit(builder.make(ir::Op::Xor, {brick, chip}));
  }

  [[nodiscard]] double at(int x, int y) const {
    const std::uint64_t brick = hash_of_cell((x + y * shear) / outer, y / outer, 7);
    const std::uint64_t chip = hash_of_cell(x / inner, y / inner, split_mix(brick));
    return plain_noise(op, static_cast<float>((x + y * shear) % 128) / 128, static_cast<float>(y % 64) / 64,
                       lattice, chip) +
           share_of(brick) * 2 - share_of(brick ^ chip);
  }
};

BOOST_AUTO_TEST_CASE(units_of_any_size_and_lattices_of_any_size_give_each_pixel_its_own_value) {
  constexpr std::array kSides{1, 3, 7, 12, 20, 45, 1000, 1000};
  constexpr std::array kCells{1, 2, 5, 24, 90, 700, 5000};
  Random random(22);
  for (int round = 0; round < 120; ++round) {
    const NoiseOnUnits field{round % 2 == 0 ? ir::Op::ValueNoise : ir::Op::GradientNoise, random.pick(kSides),
                             random.pick(kSides), ir::Lattice{random.pick(kCells), random.pick(kCells)},
                             random.between(0, 1)};
    const std::vector<float> values =
        evaluate(NoiseOnUnits::kWidth, NoiseOnUnits::kHeight,
                 [&](const ir::Canvas& canvas) { return field.lowered(canvas); });
    double worst = 0;
    for (int i = 0; i < std::ssize(values); ++i)
      worst =
          std::max(worst, std::abs(values[i] - field.at(i % NoiseOnUnits::kWidth, i / NoiseOnUnits::kWidth)));
    BOOST_TEST_REQUIRE(worst < 1e-5, "round " << round << " is out by " << worst);
  }
}

BOOST_AUTO_TEST_CASE(an_image_in_bands_is_the_whole_one_and_makes_the_same_png) {
  Baker baker(memory_reader({{"main.vtex", R"({"veduta": "texture/1", "size": [4000, 1300], "layers": [
      {"type": "noise", "color": "#806040", "scale": 9, "octaves": 7}]})"}}));
  const Compilation compiled = baker.compile("main", {.usages = {Usage::Picture}});
  const Bake baked = baker.bake(compiled);
  const Image& whole = *baked.find(Usage::Picture);
  PngEncoder encoder(whole.format(), whole.width(), whole.height(), Encoding::Srgb);
  std::string png;
  int top = 0;
  baker.stream(compiled, [&](const Image& band) {
    BOOST_TEST((band == whole.crop({0, top, whole.width(), band.height()})));
    top += band.height();
    png += encoder.encode(band);
  });
  BOOST_TEST(top == 1300);
  BOOST_TEST((png == encode_png(whole, Encoding::Srgb)));
}

BOOST_AUTO_TEST_CASE(tiles_that_extend_one_recipe_are_a_family_and_bake_as_they_do_alone) {
  const std::string wall =
      tile(48, 40,
           "  Noise Grain\n    octaves = 4\n  Pattern P\n    Bricks\n      perturb = Grain\n"
           "  Height Soft\n    source = P.height\n    Blur\n      radius = 0.05\n"
           "  Output\n    height = Soft\n");
  Baker baker(memory_reader({{"wall.recipe", wall},
                             {"other.recipe", "Tile\n  extends = wall\n  seed = 5\n"},
                             {"copy.recipe", "Tile\n  extends = wall\n  blocking = true\n"},
                             {"niche.recipe", "Tile\n  extends = wall\n  Output\n    height = Soft * U\n"}}));
  const std::array all{baker.compile("wall"), baker.compile("other"), baker.compile("copy"),
                       baker.compile("niche")};
  std::vector<const Plan*> plans;
  for (const Compilation& each : all) {
    BOOST_TEST_REQUIRE(each.has_images(), each.diagnostics.format());
    plans.push_back(&each.plan.value());
  }
  using Families = std::vector<std::vector<std::size_t>>;
  BOOST_TEST((families_of(plans, kPlanBudget) == Families{{0, 2, 3}, {1}}));
  BOOST_TEST(families_of(plans, plans[0]->peak_bytes()).size() == 4U);

  const std::array family{all.data(), &all[2], &all[3]};
  const std::vector<Bake> together = bake_together(family);
  for (std::size_t i = 0; i < family.size(); ++i) {
    const Bake alone = bake(*family.at(i));
    BOOST_TEST(together[i].images.size() == alone.images.size());
    for (const auto& [usage, image] : alone.images) BOOST_TEST((*together[i].images.at(usage) == *image));
  }
  BOOST_TEST(together[0].find(Usage::Normal) == together[1].find(Usage::Normal));
  BOOST_TEST(together[0].find(Usage::Normal) != together[2].find(Usage::Normal));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
