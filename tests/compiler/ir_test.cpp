#include <fmt/format.h>

#include "compiler/job.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_ir)

std::size_t plan_size(const std::string& recipe) {
  std::size_t nodes = 0;
  const Compilation compiled = compile_files({{"main.recipe", recipe}}, {.usages = {Usage::Height}});
  BOOST_TEST_REQUIRE(compiled.plan.has_value(), compiled.diagnostics.format());
  for (const Dispatch& dispatch : compiled.plan.value_or(Plan{}).dispatches) nodes += dispatch.program.size();
  return nodes;
}

BOOST_AUTO_TEST_CASE(equal_computations_are_one_node_and_constants_fold) {
  ir::Builder builder;
  const ir::Point p = ir::Canvas(builder, 4, 4, Wrap::Repeat).pixel();
  BOOST_TEST((p.x * p.y == p.y * p.x));
  BOOST_TEST((p.x - p.y != p.y - p.x));
  BOOST_TEST((p.x * 1 + 0 == p.x));
  BOOST_TEST(((builder.f32(2) + 3) * 4).constant().value_or(0) == 20);
}

BOOST_AUTO_TEST_CASE(the_listing_shows_stages_and_their_programs) {
  const Compilation compiled =
      compile_files({{"main.recipe", tile(4, 2, "  Height H\n    source = U\n    Blur\n      radius = 3")}},
                    {.usages = {Usage::Height}});
  BOOST_TEST(print(compiled.plan.value_or(Plan{})) == R"(plan 4x2, level offset 0, frames 1
image @0: f32 4x2
image @1: f32 4x2
image @2: gray16 4x2 output
dispatch 0: program nothing -> @0
  %0: f32 = x {count=4}
  %1: f32 = add %0, 0.5
  %2: f32 = mul %1, 0.25
  @0: image = store %2
dispatch 1: blur {sigma=[1 1] wrap=repeat} @0 -> @1
dispatch 2: program @1 -> @2
  %0: f32 = load @1 {dx=0 dy=0 wrap=repeat channel=0}
  %1: f32 = sat %0
  @2: image = store %1
)");
}

BOOST_AUTO_TEST_CASE(the_verifier_refuses_ill_formed_nodes) {
  using ir::Op;
  const auto complaint = [](const ir::Node& node) {
    const std::vector<ir::Node> nodes{{.type = ir::Type::F32}, {.type = ir::Type::U64}, node};
    return fmt::format("{}", fmt::join(ir::verify(nodes), ";"));
  };
  BOOST_TEST(complaint({.op = Op::Add, .operands = {0, 0}}) == "");
  CHECK_CONTAINS(complaint({.op = Op::Add, .operands = {0, 1}}), "wants f32");
  CHECK_CONTAINS(complaint({.op = Op::Add, .operands = {0}}), "wants 2 operands");
  CHECK_CONTAINS(complaint({.op = Op::Add, .operands = {0, 2}}), "before it is defined");
  CHECK_CONTAINS(complaint({.op = Op::Hash, .operands = {1}}), "wrong type");
  CHECK_CONTAINS(complaint({.op = Op::PixelX}), "wrong attributes");
}

BOOST_AUTO_TEST_CASE(a_plan_that_breaks_a_rule_is_refused) {
  const Plan good = compile_files({{"main.recipe", tile(4, 4, "  Height H\n    source = U\n    Blur")}},
                                  {.usages = {Usage::Height}})
                        .plan.value_or(Plan{});
  const auto complaint = [&](const std::function<void(Plan&)>& damage) {
    Plan plan = good;
    damage(plan);
    BOOST_CHECK_THROW(Evaluator{plan}, Error);
    return fmt::format("{}", fmt::join(validate(plan), ";"));
  };
  BOOST_TEST(validate(good).empty());
  CHECK_CONTAINS(complaint([](Plan& p) { p.dispatches[1].inputs = {9}; }), "does not exist");
  CHECK_CONTAINS(complaint([](Plan& p) { std::swap(p.dispatches[0], p.dispatches[1]); }),
                 "before it is written");
  CHECK_CONTAINS(complaint([](Plan& p) { p.dispatches.push_back(p.dispatches[1]); }), "a second time");
  CHECK_CONTAINS(complaint([](Plan& p) { p.images[1].external = true; }), "writes the external");
}

BOOST_AUTO_TEST_CASE(shared_fields_grow_the_ir_linearly) {
  const auto size = [](int fields) {
    std::string members = "  Noise F0\n";
    for (int i = 1; i <= fields; ++i)
      members += fmt::format("  Height F{0}\n    source = Sin(F{1}) * Cos(F{1})\n", i, i - 1);
    return plan_size(tile(16, 16, members));
  };
  BOOST_TEST(size(40) - size(20) == 60U);
  BOOST_TEST(size(60) - size(40) == 60U);
}

BOOST_AUTO_TEST_CASE(patterns_that_ignore_their_context_are_lowered_once) {
  std::string members = "  Pattern P0\n    Voronoi\n";
  for (int i = 1; i <= 40; ++i)
    members += fmt::format("  Pattern P{0}\n    Bricks\n      gap = P{1}.edge\n      bevel = P{1}.height\n",
                           i, i - 1);
  BOOST_TEST(plan_size(tile(16, 16, members)) < 41U * 100);
}

BOOST_AUTO_TEST_CASE(twenty_nested_warps_build_and_an_explosion_names_its_chain) {
  std::string warps = "  Pattern P0\n    Voronoi\n";
  std::string doubling = warps;
  for (int i = 1; i <= 20; ++i) {
    warps += fmt::format("  Pattern P{}\n    Voronoi\n      warp = P{}.height\n", i, i - 1);
    doubling += fmt::format(
        "  Pattern P{0}\n    Voronoi\n      warp = P{1}.height\n      perturb = P{1}.height\n", i, i - 1);
  }
  BOOST_TEST(heights(16, 16, warps).size() == 256U);
  const std::string refusal = messages({{"main.recipe", tile(16, 16, doubling)}});
  CHECK_CONTAINS(refusal, "PR0010");
  CHECK_CONTAINS(refusal, "P20 -> P19 -> P18");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
