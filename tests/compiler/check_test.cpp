#include <fmt/format.h>

#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_check)

BOOST_AUTO_TEST_CASE(each_cause_has_its_code_and_place) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "PR0002 1:1"},
      {"Tlie\n  Noise N", "PR0002 1:1"},
      {"Tile\n  Noise N\nTile\n  Noise N", "PR0002 3:1"},
      {"Material m\n  Surface\n    color = Red\nSdf s", "PR0002 4:1"},
      {"Tile\n  seed = 2", "PR0003 1:1"},
      {"Material m", "PR0003 1:1"},
      {"Tile\n  Pattern P", "PR0003 2:3"},
      {"Tile\n  Pattern P\n    Bricks\n      warp_amount = 0.1", "PR0003 4:7"},
      {"Tile\n  Noise N\n  Height n\n    source = 1", "PR0004 3:10"},
      {"Tile\n  Height Radius\n    source = 1", "PR0004 2:10"},
      {"Tile\n  Pattern P\n    Bricks\n    Discs", "PR0004 4:5"},
      {"Tile\n  Output\n    height = Sine(U)", "PR0005 3:14"},
      {"Tile\n  Height H\n    source = U\n    Blurr", "PR0005 4:5"},
      {"Tile\n  Noise N\n  seed = -1", "PR0006 3:10"},
      {"Tile\n  Noise N\n  size = I2(0, 4)", "PR0006 3:13"},
      {"Tile\n  Noise N\n  size = F2(4, 4)", "PR0006 3:10"},
      {"Tile\n  Noise N\n  material = ../secret", "PR0006 3:14"},
      {"Tile\n  Output\n    height = Min(U)", "PR0006 3:14"},
      {"Tile\n  Pattern P\n    Bricks\n  Output\n    height = P", "PR0006 5:14"},
      {"Material m\n  Surface\n    color = Red\n    roughness = Input.height", "PR0006 4:17"},
      {"Tile\n  Colorize\n    source = U\n    base = Red\n    ramp = Warm", "PR0007 5:5"},
      {"Tile\n  Colorize\n    source = U\n  Output\n    height = V", "PR0007 3:14"},
      {"Tile\n  Output\n    height = Random(Id, 0, 1)", "PR0008 3:21"},
      {"Tile\n  Noise N\n  Light L\n    attach = Nowhere", "PR0008 4:14"},
      {"Tile\n  Noise N\n  Geometry\n    Box B\n      surface = nowhere", "PR0008 5:17"},
      {"Tile\n  Pattern P\n    Bricks\n      bevel = P.height", "PR0009 4:15"},
      {"Tile\n  Height Unused\n    source = Unused\n  Output\n    height = U", "PR0009 3:14"},
      {"Material m\n  Color C\n    source = Mix(C, Red, U)\n  Surface\n    color = C", "PR0009 3:18"},
      {"Sdf s\n  Shape A\n    Expand\n      source = A\n  Output\n    coverage = A", "PR0009 4:16"},
      {"Tile\n  Noise N\n  size = I2(4096, 8)\n  coverage = I2(5, 1)", "PR0010 3:10"},
      {"Tile\n  Noise N\n  size = I2(2048, 2048)\n  Animation\n    frames = 257", "PR0010 3:10"},
  };
  for (const auto& [recipe, expected] : cases) {
    BOOST_TEST_CONTEXT(recipe) { CHECK_LIST(problems(recipe), expected); }
  }
}

BOOST_AUTO_TEST_CASE(surprises_get_a_warning_on_their_line) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"Tile\n  Pattern P\n    Voronoi\n      gap = 0.1", "PRW0001 4:7"},
      {"Tile\n  Noise N\n    octaves = 12", "PRW0002 3:15"},
      {"Tile\n  Pattern P\n    Bricks\n      gap = 2", "PRW0002 4:13"},
      {"Tile\n  Pattern P\n    Bricks\n      rows = 5", "PRW0003 4:14"},
      {"Tile\n  Output\n    height = Pow(U - 0.5, 2)", "PRW0004 3:18"},
      {"Tile\n  Noise A\n  Noise B", "PRW0005 3:3"},
      {"Tile\n  Noise N\n    scale = F2(2.2, 2)", "PRW0006 3:13"},
      {"Tile\n  Geometry\n    Box B\n      surface = main\n      size = F3(1, 2, 1)\n  Output\n    height = "
       "B.distance",
       "PRW0007 7:14"},
  };
  for (const auto& [recipe, expected] : cases) {
    BOOST_TEST_CONTEXT(recipe) { CHECK_LIST(problems(recipe), expected); }
  }
  CHECK_LIST(problems(Files{
                 {"main.recipe", "Tile\n  Noise N\n  MaterialMap\n    base = m\n    tiling = F2(1.5, 1.5)"},
                 {"m.recipe", "Material m\n  Surface\n    color = Red"}}),
             "PRW0003 main.recipe:5:14");
  BOOST_TEST(problems("Tile\n  Output\n    height = Pow(Abs(U - 0.5), 2)").empty());
}

BOOST_AUTO_TEST_CASE(a_cycle_is_reported_with_its_path_beside_other_errors) {
  const std::string text = messages(
      {{"main.recipe", "Tile\n  wrap = Mirrr\n  Height A\n    source = B\n  Height B\n    source = A\n"}});
  CHECK_CONTAINS(text, "B -> A -> B");
  CHECK_CONTAINS(text, "did you mean 'Mirror'?");
}

BOOST_AUTO_TEST_CASE(a_pattern_may_be_perturbed_by_one_in_its_own_space) {
  BOOST_TEST(problems("Tile\n  Pattern A\n    Bricks\n      perturb = B.height\n  Pattern B\n    Discs\n     "
                      " space = A.local")
                 .empty());
}

BOOST_AUTO_TEST_CASE(aliases_name_a_file_or_a_material_inside_one) {
  const auto colour = [](const std::string& alias) {
    return texel(
        picture_of(
            {{"main.recipe", tile(1, 1, "  Noise N\n  material = " + alias)},
             {"2d/set.recipe",
              "Material a\n  Surface\n    color = #010203\nMaterial b\n  Surface\n    color = #040506"},
             {"2d/set/a.recipe", "Material other\n  Surface\n    color = #070809"}}),
        0, 0)[0];
  };
  BOOST_TEST(colour("2d/set/b") == 4);
  BOOST_TEST(colour("\"2D/Set/B\"") == 4);
  BOOST_TEST(colour("2d/set/a") == 7);
  BOOST_CHECK_THROW(colour("2d/set"), Error);
}

BOOST_AUTO_TEST_CASE(an_error_in_a_named_file_is_located_there) {
  CHECK_LIST(problems(Files{{"main.recipe", "Tile\n  Noise N\n  material = m"},
                            {"m.recipe", "Material m\n  Surface\n    color = Nope"}}),
             "PR0008 m.recipe:3:13");
}

BOOST_AUTO_TEST_CASE(long_chains_of_references_are_refused_before_the_stack_overflows) {
  const auto chain = [](int length, int brackets) {
    std::string text = "Tile\n  Height F0\n    source = U\n";
    for (int i = 1; i <= length; ++i) {
      std::string source = fmt::format("F{}", i - 1);
      for (int k = 0; k < brackets; ++k) source = fmt::format("Sin({})", source);
      text += fmt::format("  Height F{}\n    source = {}\n", i, source);
    }
    return messages({{"main.recipe", text}});
  };
  BOOST_TEST(chain(250, 4) == "");
  CHECK_CONTAINS(chain(5000, 0), "PR0010");
  CHECK_CONTAINS(chain(250, 250), "PR0010");
}

BOOST_AUTO_TEST_CASE(a_missing_base_is_the_one_error_and_its_message_names_the_root) {
  const std::string recipe = "Tile\n  extends = crypt/wall\n  Output\n    height = Stones.height * Wear";
  CHECK_LIST(problems(recipe), "PR0008 2:13");
  CHECK_CONTAINS(messages({{"main.recipe", recipe}}), "aliases start from the root folder");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
