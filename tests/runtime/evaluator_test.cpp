#include <fmt/format.h>
#include <numbers>

#include "compiler/ir/attributes.hpp"
#include "compiler/recipe/lowerer.hpp"
#include "runtime/parallel.hpp"
#include "runtime/simd.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(runtime_evaluator)

using ir::Canvas;
using ir::Value;

constexpr std::array kTargets{Simd::Scalar, Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512};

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

const std::vector<double> kAwkward{0, -0.0, 1, -1, 0.49999997, -2.5, 1e-42, 8388609, -3e38, 1e-6, 0.3};
const int kAwkwardCount = static_cast<int>(kAwkward.size()) + 3;

/// One of those numbers, then infinity, its negative and NaN; or a value of another type that is made from
/// it.
Value awkward(ir::Type type, Value index) {
  ir::Builder& builder = *index.builder;
  const Value huge = (index - (kAwkwardCount - 2.5)) * 3e38 * 3e38;
  const Value number = select(index < kAwkwardCount - 3, lookup(index, kAwkward),
                              select(index < kAwkwardCount - 1, huge, huge - huge));
  switch (type) {
    case ir::Type::F64:
      return builder.make(ir::Op::Quotient64, {builder.make(ir::Op::Widen, {number}), builder.f64(3)});
    case ir::Type::U64: return hash(builder.make(ir::Op::Bits, {number}));
    case ir::Type::Mask: return number < 0.4;
    default: return number;
  }
}

/// A float that depends on all of a value's bits.
Value as_float(Value value) {
  ir::Builder& builder = *value.builder;
  switch (value.node().type) {
    case ir::Type::F64: {
      const Value high = builder.make(ir::Op::Narrow, {value});
      const Value minus_high = builder.make(ir::Op::Widen, {-high});
      return high + builder.make(ir::Op::Narrow, {builder.make(ir::Op::Add64, {value, minus_high})}) * 0x1p24;
    }
    case ir::Type::U64: return unit(hash(value));
    case ir::Type::Mask: return select(value, 1, 2);
    default: return value;
  }
}

Value on_awkward_operands(ir::Op op, Value i, Value j) {
  const ir::OpSpec& spec = spec_of(op);
  const std::array indices{i, j, abs(i - j), max(i, j)};
  std::vector<Value> operands;
  for (const char letter : spec.operands)
    operands.push_back(awkward(ir::type_of(letter), indices.at(operands.size())));
  if (spec.attributes == ir::takes<ir::Rotation>())
    return as_float(i.builder->make(op, operands, {ir::Rotation{23}}));
  if (spec.attributes == ir::takes<ir::Table>())
    return as_float(i.builder->make(op, operands, {ir::Table{{0, 0, 0, 0, 1, -1, 0.5, 1, 0.3, 1, -2, 0}}}));
  return as_float(i.builder->make(op, operands));
}

BOOST_AUTO_TEST_CASE(folding_and_every_target_agree_on_every_lane_operation_for_awkward_numbers) {
#define TILEWRIGHT_OP(name) ir::Op::name,
  for (const ir::Op op : {TILEWRIGHT_LANE_OPS(TILEWRIGHT_OP)}) {
#undef TILEWRIGHT_OP
    std::vector<float> folded;
    ir::Builder builder;
    for (int row = 0; row < kAwkwardCount; ++row) {
      for (int column = 0; column < kAwkwardCount; ++column) {
        const float value = on_awkward_operands(op, builder.f32(static_cast<float>(column)),
                                                builder.f32(static_cast<float>(row)))
                                .constant()
                                .value();
        folded.push_back(std::isnan(value) ? 0 : std::clamp(value, -1e30F, 1e30F));  // As an image stores it.
      }
    }
    for (const Simd target : kTargets) {
      cap_simd(target);
      BOOST_TEST_INFO_SCOPE(spec_of(op).name << " " << spec_of(op).operands << " on "
                                             << name_of(simd_target()));
      const auto make = [op](const Canvas& canvas) {
        return on_awkward_operands(op, canvas.pixel().x, canvas.pixel().y);
      };
      BOOST_TEST(evaluate(kAwkwardCount, kAwkwardCount, make, false) == folded, kEach);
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
    const std::string_view generator = random.pick(schema::pattern().children[0].kinds)->word();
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

/// A Tile's heights as floats, before any image rounds them.
std::vector<double> exact_heights(const Files& files, const Options& options) {
  Project project(memory_reader(files));
  Compilation result;
  const Block& root = *project.open("main.recipe", result)->assets[0].root();
  Job job{project, options, result};
  const Canvas canvas(job.builder, 67, 19, Wrap::Repeat);
  const Environment environment{options.palette};
  RecipeLowerer lowerer(root, job, environment, canvas, {1, 1});
  const std::array roots{canvas.plane(sat(lowerer.own_height(lowerer.start(), root.span))).id};
  const Plan plan = make_plan(job.builder.nodes(), roots, 0);
  return values_of(*Evaluator(plan).run().outputs[0]);
}

BOOST_AUTO_TEST_CASE(random_recipes_give_the_same_floats_and_bytes_optimised_or_not_on_every_target) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Files files = random_recipe(random);
    const Bake plain = bake_files(files, {.optimise = false});
    const std::vector<double> plain_heights = exact_heights(files, {.optimise = false});
    for (const Simd target : kTargets) {
      cap_simd(target);
      BOOST_TEST_INFO_SCOPE("seed " << seed << " on " << name_of(simd_target()) << "\n"
                                    << files.at("main.recipe") << "\n"
                                    << files.at("m.recipe"));
      BOOST_TEST(largest_difference(exact_heights(files, {}), plain_heights) == 0);
      const Bake optimised = bake_files(files);
      BOOST_TEST(optimised.images.size() == plain.images.size());
      for (const auto& [usage, image] : optimised.images) {
        // Only the optimiser can tell that a colour needs no alpha.
        const Image& expected = *plain.images.at(usage);
        const bool is_colour = image->format() == Format::Rgb8 || image->format() == Format::Rgba8;
        BOOST_TEST((is_colour ? std::ranges::equal(image->to_rgba8().bytes(), expected.to_rgba8().bytes())
                              : std::ranges::equal(image->bytes(), expected.bytes())),
                   "map " << static_cast<int>(usage));
      }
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
