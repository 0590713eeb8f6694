#include <fmt/format.h>

#include "grammar/recipe/syntax.hpp"
#include "grammar/text.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(grammar_recipe)

BOOST_AUTO_TEST_CASE(a_file_reads_the_same_however_it_was_saved) {
  const std::string clean =
      "Tile\n  size = I2(8, 8)\n  Noise Grain\n    octaves = 2\n  Output\n    height = Grain * U\n";
  const auto replaced = [&](char from, const std::string& to) {
    return fmt::format("{}", fmt::join(split(clean, from), to));
  };
  const Image expected = picture_of({{"main.recipe", clean}});
  const std::vector<std::string> variants{
      "\xEF\xBB\xBF" + clean,
      replaced('\n', "\r\n"),
      replaced('\n', "\r"),
      replaced('\n', " \t\n\n// note\n"),
      lower_case(clean),
      clean.substr(0, clean.size() - 1),
      "  " + replaced('\n', "\n  "),
      "Tile\n\tNoise Grain // fine\n\t\toctaves=2\n\tsize = I2( 8,8 )\nOutput\n height = (Grain)*U\n"};
  for (const std::string& text : variants)
    BOOST_TEST((picture_of({{"main.recipe", text}}) == expected), text);
}

BOOST_AUTO_TEST_CASE(strings_keep_slashes_and_escapes) {
  const auto name = [](const std::string& text) {
    return bake_text(tile(1, 1, "  name = " + text + "\n  Noise N")).info.name;
  };
  BOOST_TEST(name(R"("a // b" // c)") == "a // b");
  BOOST_TEST(name(R"("say \"hi\"")") == R"(say "hi")");
  BOOST_TEST(name(R"("\")") == "\\");
}

BOOST_AUTO_TEST_CASE(operators_have_the_usual_precedence_and_go_left_to_right) {
  CHECK_NEAR(heights(1, 1, "  Output\n    height = 1 - .5 - 2 * 1e-1 / -4 / 2. + -(+0.125)")[0], 0.4, 1e-4);
}

BOOST_AUTO_TEST_CASE(parsing_recovers_so_that_one_run_reports_every_line) {
  CHECK_LIST(problems("Tile\n  name = \"open\n  seed: 3\n    ignored = 1\n  Height H\n    source = U +\n  "
                      "Output\n    height = (H\n    spce = Global\n"),
             "PR0001 2:11", "PR0001 3:3", "PR0001 6:17", "PR0001 8:16", "PR0005 9:5");
}

BOOST_AUTO_TEST_CASE(ambiguous_or_stray_indentation_is_an_error) {
  CHECK_CONTAINS(messages({{"main.recipe", "Tile\n    seed = 1\n\tNoise N\n"}}), "tabs and spaces");
  CHECK_LIST(problems("Tile\n    Noise N\n  seed = 1\n"), "PR0001 3:1");
  CHECK_LIST(problems("Tile\n  seed = 1\n    Noise N\n"), "PR0001 3:1");
}

BOOST_AUTO_TEST_CASE(lookalike_characters_and_other_encodings_are_named) {
  CHECK_CONTAINS(messages({{"main.recipe", "Tile\n\u00A0\u00A0Noise N\n"}}), "no-break space");
  CHECK_CONTAINS(messages({{"main.recipe", "Tile\n  name = \u201CWall\u201D\n  Noise N"}}),
                 "straight quotes");
  CHECK_CONTAINS(messages({{"main.recipe", std::string("\xFF\xFET\0i\0", 6)}}), "not UTF-8");
  CHECK_CONTAINS(messages({{"main.recipe", "Tile\n  Noise N\n    persistence = 0,5"}}), "decimal mark");
}

BOOST_AUTO_TEST_CASE(deep_brackets_are_refused_but_long_sums_are_not) {
  const auto nested = [](int depth) {
    return tile(1, 1, "  Output\n    height = " + std::string(depth, '(') + "U" + std::string(depth, ')'));
  };
  BOOST_TEST(problems(nested(256)).empty());
  CHECK_LIST(problems(nested(20000)), "PR0010 4:271");
  std::string sum = "U";
  for (int i = 0; i < 50000; ++i) sum += " + 0 * U";
  CHECK_NEAR(heights(1, 1, "  Output\n    height = " + sum)[0], 0.5, 1e-4);
  CHECK_LIST(problems(std::string(kMaxSourceBytes + 1, '\n')), "PR0010 1:1");
}

BOOST_AUTO_TEST_CASE(a_diagnostic_marks_its_span_and_counts_columns_in_characters) {
  BOOST_TEST(messages({{"main.recipe", "Tile\n  Noise Grain\n    octavs = 3 // \x1b[2J\n"}}) ==
             "error[PR0005]: Noise has no field 'octavs'; did you mean 'octaves'?\n"
             " --> main.recipe:3:5\n"
             "3 |     octavs = 3 // ?[2J\n"
             "  |     ^^^^^^\n");
  CHECK_LIST(problems("Tile\n  Noise N\n  name = \"\u00E9\u00E9\" x\n"), "PR0001 3:15");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
