#include <fmt/format.h>
#include <numbers>

#include "runtime/codec/png.hpp"
#include "runtime/parallel.hpp"
#include "runtime/simd.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(runtime_evaluator)

using ir::Canvas;
using ir::Value;

constexpr std::array kTargets{Simd::Scalar, Simd::Sse4, Simd::Avx2, Simd::Avx512};

BOOST_AUTO_TEST_CASE(transcendentals_are_within_two_millionths) {
  constexpr int kCount = 4096;
  const auto check = [](const std::function<Value(Value)>& ours, const std::function<double(double)>& exact) {
    const std::vector<float> values =
        evaluate(kCount, 1, [&](const Canvas& canvas) { return ours(canvas.pixel().x / 1024 - 2); });
    for (int i = 0; i < kCount; ++i) {
      const double wanted = exact(i / 1024.0 - 2);
      BOOST_TEST_REQUIRE(std::abs(values[i] - wanted) <= 2e-6 * std::abs(wanted) + 1e-14,
                         "at " << i << ": " << values[i] << " for " << wanted);
      if (std::abs(wanted) == 1) BOOST_TEST(values[i] == wanted);
    }
  };
  constexpr double kTurn = 2 * std::numbers::pi;
  check(ir::sin_turns, [=](double x) { return std::sin(kTurn * x); });
  check(ir::cos_turns, [=](double x) { return std::cos(kTurn * x); });
  check([](Value x) { return atan2_turns(x, x * x - 1); },
        [=](double x) { return std::atan2(x, x * x - 1) / kTurn; });
  for (const double y : {0.0, 0.125, 2.5, 80.0})
    check([y](Value x) { return pow(x, y); }, [y](double x) { return std::pow(std::max(x, 0.0), y); });
}

BOOST_AUTO_TEST_CASE(rounding_takes_halves_away_from_zero) {
  CHECK_LIST(evaluate(6, 1, [](const Canvas& canvas) { return round(canvas.pixel().x - 2.5); }), -3, -2, -1,
             1, 2, 3);
}

BOOST_AUTO_TEST_CASE(folding_and_every_target_agree_on_awkward_numbers) {
  const std::vector<double> awkward{0, -0.0, 1, -1, 0.49999997, -2.5, 1e-42, 8388609, -3e38, 1e-6, 0.3};
  const auto count = static_cast<int>(awkward.size()) + 3;
  // The last three are infinity, its negative, and NaN.
  const auto number = [&](Value index) {
    const Value huge = (index - (count - 2.5)) * 3e38 * 3e38;
    return select(index < count - 3, lookup(index, awkward), select(index < count - 1, huge, huge - huge));
  };
  using enum ir::Op;
  for (const ir::Op op : {Add, Subtract, Multiply, Divide, Quotient, Min, Max, Abs, Floor, Round, Fract, Sqrt,
                          Saturate, Ease, Sin, Cos, Atan2, Pow, SrgbEncode}) {
    const auto result = [&](Value x, Value y) {
      return spec_of(op).operands.size() == 1 ? apply(op, {number(x)}) : apply(op, {number(x), number(y)});
    };
    const std::vector<float> folded = evaluate(count, count, [&](const Canvas& canvas) {
      Value table = canvas.builder().f32(0);
      for (int i = 0; i < count * count; ++i) {
        const int row = i / count;
        const Value one = result(canvas.builder().f32(static_cast<float>(i % count)),
                                 canvas.builder().f32(static_cast<float>(row)));
        table = select(equal(canvas.pixel().y * count + canvas.pixel().x, i), one, table);
      }
      return table;
    });
    for (const Simd target : kTargets) {
      cap_simd(target);
      BOOST_TEST((evaluate(count, count,
                           [&](const Canvas& canvas) {
                             return result(canvas.pixel().x, canvas.pixel().y);
                           }) == folded),
                 spec_of(op).name << " on " << name_of(target));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_block_that_skips_one_side_of_a_select_still_computes_shared_work) {
  const std::vector<float> values = evaluate(200, 40, [](const Canvas& canvas) {
    const auto [x, y] = canvas.pixel();
    const Value shared = x * y;
    const Value inner = select(y < 16, shared + 1, x - y);
    return select(x < 70, inner * 2, select(x < 130, shared, y)) + select(y < 20, 0, x * 3);
  });
  for (int i = 0; i < 200 * 40; ++i) {
    const int x = i % 200;
    const int y = i / 200;
    const int inner = y < 16 ? x * y + 1 : x - y;
    BOOST_TEST_REQUIRE(values[i] == (x < 70 ? inner * 2 : x < 130 ? x * y : y) + (y < 20 ? 0 : x * 3));
  }
}

std::string random_expression(Random& random, int fields, int depth) {
  if (depth == 0) {
    const int field = random.between(0, fields - 1);
    return random.pick(std::vector<std::string>{"U", "V", "Angle", "0", "1", "0.37", "1e38 * 9",
                                                fmt::format("N{}", field), fmt::format("P{}.height", field),
                                                fmt::format("P{}.center", field),
                                                fmt::format("Random(P{}.id, 0, 1)", field)});
  }
  const std::array parts{random_expression(random, fields, depth - 1),
                         random_expression(random, fields, random.between(0, depth - 1)),
                         random_expression(random, fields, 0)};
  constexpr std::array kForms{"({} + {})",         "({} - {})",       "{} * {}",
                              "{} / ({})",         "Min({}, {})",     "Max({}, {})",
                              "Pow({}, {})",       "Mix({}, {}, {})", "Smoothstep({}, {}, {})",
                              "Clamp({}, {}, {})", "Sin({})",         "Fract({})",
                              "Sqrt({})",          "Abs({})",         "Floor({} * 5)",
                              "Round({} * 3)",     "Mod({}, {})",     "Select({} < 0.5, {}, {})",
                              "Atan2({}, {})",     "Hash({}, {})",    "Step({}, {})",
                              "Length({}, {})"};
  return fmt::format(fmt::runtime(random.pick(kForms)), parts[0], parts[1], parts[2]);
}

Files random_recipe(Random& random) {
  std::string fields = fmt::format(
      "  Noise N0\n  Pattern P0\n    Bricks\n      columns = 2\n      rows = 2\n  Space Turned\n    rotation "
      "= {}\n",
      random.between(0, 359));
  for (int i = 1; i < 4; ++i) {
    const std::string space =
        random.pick(std::array<std::string, 3>{"Global", "Turned", fmt::format("P{}.local", i - 1)});
    const std::array parts{random_expression(random, i, 1), random_expression(random, i, 1),
                           random_expression(random, i, 1)};
    // Stamps of the default size are too large for a unit's space.
    const std::string_view generator = random.pick(schema::pattern().children[0].kinds)->kind;
    const int scale = random.between(1, random.pick(std::array{3, 40}));
    fields += fmt::format(
        "  Noise N{0}\n    type = {1}\n    octaves = {0}\n    space = {2}\n    scale = I2({3}, 3)\n", i,
        i == 2 ? "Value" : "Perlin", space, scale);
    fields += fmt::format(
        "  Pattern P{}\n    {}\n      space = {}\n      warp = {}\n      perturb = {}\n      bevel = {}\n", i,
        generator == "Scatter" ? "Scatter\n      count = 9\n      size = 0.03" : generator,
        generator == "Scatter" ? "Global" : space, parts[0], parts[1], parts[2]);
  }
  const std::array parts{random_expression(random, 4, 3), random_expression(random, 4, 2),
                         random_expression(random, 4, 2), random_expression(random, 4, 2)};
  const int width = random.between(1, 150);
  const char* filter =
      random.pick(std::array{"Blur", "Distance", "Curvature", "Occlusion", "Normalize", "Terrace"});
  return {
      {"main.recipe", tile(width, random.between(1, 70),
                           fields + fmt::format("  Height H\n    source = {}\n    {}\n    Shape\n      "
                                                "bias = {}\n  MaterialMap\n    base = m\n    Layer\n"
                                                "      material = m\n      space = P1.local\n      mask = {}",
                                                parts[0], filter, parts[1], parts[2]))},
      {"m.recipe", fmt::format("Material m\n{0}  Surface\n    color = Mix(Red, #00ffff80, {1})\n    "
                               "roughness = {1}\n    normal = N1\n    emission = V",
                               fields, parts[3])}};
}

BOOST_AUTO_TEST_CASE(random_recipes_give_the_same_bytes_optimised_or_not_on_every_target) {
  const auto bytes = [](const Files& files, bool optimise) {
    std::string all;
    for (const auto& [usage, image] : bake_files(files, {.optimise = optimise}).images)
      all += encode_png(image->to_rgba8(), Encoding::Linear);
    return all;
  };
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Files files = random_recipe(random);
    const std::string expected = bytes(files, false);
    for (const Simd target : kTargets) {
      cap_simd(target);
      BOOST_TEST((bytes(files, true) == expected), "seed " << seed << " on " << name_of(target) << "\n"
                                                           << files.at("main.recipe") << "\n"
                                                           << files.at("m.recipe"));
    }
  }
}

BOOST_AUTO_TEST_CASE(an_exception_in_nested_parallel_work_reaches_the_caller) {
  const auto inner = [](std::size_t i) {
    if (i == 5) throw Error("five");
  };
  BOOST_CHECK_THROW(parallel_for(4, [&](std::size_t) { parallel_for(9, inner); }), Error);
}

BOOST_AUTO_TEST_CASE(a_stop_ends_nested_work_and_only_that_of_its_scope) {
  std::stop_source source;
  std::atomic<int> done = 0;
  const auto inner = [&](std::size_t) {
    if (++done == 10) source.request_stop();
  };
  {
    const StopScope scope(source.get_token());
    BOOST_CHECK_THROW(parallel_for(100'000, [&](std::size_t) { parallel_for(100'000, inner); }), Stopped);
  }
  done = 100;
  parallel_for(50, inner);
  BOOST_TEST(done == 150);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
