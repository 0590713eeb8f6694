#include "compiler/editing/format.hpp"

#include "compiler/editing/overlay.hpp"
#include "grammar/text.hpp"
#include "runtime/baker.hpp"
#include "tests/support/assets.hpp"
#include "tests/support/folder.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_format)

std::string formatted(const std::string& text) {
  Diagnostics diagnostics;
  return editing::format_recipe(Source("a.recipe", text), diagnostics).value_or("refused");
}

BOOST_AUTO_TEST_CASE(layout_and_spelling_become_standard) {
  BOOST_TEST(
      formatted(
          "\n\ntile   \n\tSIZE=i2( 4,4 )\n\n\n\tsurface\n\t\t\tMetal  =  -  (U*2)+min (V ,-1)<=Wall.Edge") ==
      "Tile\n  size = I2(4, 4)\n\n  Surface\n    metal = -(U * 2) + Min(V, -1) <= Wall.Edge\n");
  BOOST_TEST(formatted("\xEF\xBB\xBFTile\r\n seed=1\r\n") == "\xEF\xBB\xBFTile\r\n  seed = 1\r\n");
  BOOST_TEST(formatted("") == "");
}

BOOST_AUTO_TEST_CASE(text_that_only_looks_like_arithmetic_or_a_comment_is_left_alone) {
  const std::string text =
      "Tile\n  material = dark-oak/x-1\n  name = \"a+b  // c\"\n  unknown = a/b\n  Parameter P\n    choices "
      "= a-b, c/d\n"
      "Map\n  Grid\n    |  #, // .\n";
  BOOST_TEST(formatted(text) == text);
}

BOOST_AUTO_TEST_CASE(comments_stay_with_their_lines) {
  BOOST_TEST(formatted("//top\nTile// a\n// b\n    Noise N\n        seed = 1   //  c  \n        // d\n\n    "
                       "// e\n    Value V2\n"
                       "     source = Min(1,// f\n// g\n  Max(2,\n3)\n   )\n     // h") ==
             "//top\nTile // a\n  // b\n  Noise N\n    seed = 1 //  c\n    // d\n\n  // e\n  Value V2\n"
             "    source = Min(1, // f\n      // g\n      Max(2,\n        3)\n    )\n    // h\n");
}

/// The same recipe as a careless person would type it. Returns how many comments it added.
int roughen(std::string& text, Random& random) {
  const std::string level = random.pick(std::array{" ", "\t", "   ", "     "});
  const std::string end = random.pick(std::array{"\n", "\r\n"});
  const auto gap = [&] { return std::string(random.between(0, 2), ' '); };
  std::string rough;
  int comments = 0;
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view words = trim(line);
    if (random.between(0, 5) == 0)
      rough += gap() + (random.between(0, 1) == 0 ? "" : (++comments, "// added")) + end;
    for (std::size_t i = 0; i < line.find_first_not_of(' ') / 2 && !words.empty(); ++i) rough += level;
    const bool plain =
        words.find_first_of("\"|") == std::string_view::npos && words.find("//") == std::string_view::npos;
    const std::size_t first = words.find(' ');
    const bool is_key = first != std::string_view::npos && words.substr(first).starts_with(" = ");
    for (std::size_t i = 0; i < words.size(); ++i) {
      const bool is_break = plain && words[i] == ' ' && (is_key || words.find('(') != std::string_view::npos);
      rough += is_break                    ? gap()
               : plain && is_key && i == 0 ? std::string(1, static_cast<char>(std::toupper(words[i])))
                                           : std::string(1, words[i]);
      if (plain && words[i] == '(')
        rough += random.between(0, 9) == 0 ? (++comments, "// added" + end) : gap();
    }
    rough += gap() + (plain && random.between(0, 9) == 0 ? (++comments, "// added") : "") + end;
  }
  text = rough;
  return comments;
}

BOOST_AUTO_TEST_CASE(formatting_any_roughened_library_recipe_is_stable_and_keeps_its_ir_and_comments) {
  const SourceReader library = folder_reader(SOURCE_DIR "/recipes");
  const auto ir_of = [&](const std::string& path, const std::string& text) {
    Baker baker(editing::with_texts(library, {{path, text}}));
    Report report;
    std::string listing;
    for (const Asset& asset : baker.project().open(path, report)->assets) {
      if (asset.kind() != AssetKind::Map) listing += print(baker.compile(asset).plan.value());
    }
    return listing + report.diagnostics.format();
  };
  for (int seed = 0; const std::string& path : editing::files_under(library)) {
    if (!path.ends_with(".recipe")) continue;
    const std::string original = *library.read("", path, kMaxSourceBytes);
    BOOST_TEST(formatted(original) == original);
    const std::string ir = ir_of(path, original);
    for (int round = 0; round < 3; ++round) {
      Random random(++seed);
      std::string rough = original;
      int comments = roughen(rough, random);
      const std::string tidy = formatted(rough);
      BOOST_TEST_REQUIRE(formatted(tidy) == tidy, rough);
      BOOST_TEST_REQUIRE((ir_of(path, tidy) == ir), tidy);
      for (std::size_t at = 0; (at = tidy.find("// added", at)) != std::string::npos; ++at) --comments;
      BOOST_TEST(comments == 0, tidy);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_command_rewrites_what_parses_and_check_changes_nothing) {
  const Folder folder({{"r/a.recipe", "Tile\n seed=1"}, {"r/b.recipe", "Tile\n"}, {"r/c.vtex", "{ }"}});
  const Outcome checked = folder.run("tilewright fmt --check r");
  BOOST_TEST(checked.status == 1);
  BOOST_TEST(checked.out == "r/a.recipe\n");
  BOOST_TEST(folder.read("r/a.recipe") == "Tile\n seed=1");

  folder.write("r/bad.recipe", "Tile\n seed=(1");
  const Outcome outcome = folder.run("chmod 600 r/a.recipe; tilewright fmt r");
  BOOST_TEST(outcome.status == 1);
  CHECK_CONTAINS(outcome.err, "r/bad.recipe:2:9");
  BOOST_TEST((folder.contents("r") == Files{{"a.recipe", "Tile\n  seed = 1\n"},
                                            {"b.recipe", "Tile\n"},
                                            {"bad.recipe", "Tile\n seed=(1"},
                                            {"c.vtex", "{ }"}}));
  BOOST_TEST(folder.must("stat -c %a r/a.recipe; tilewright fmt --check r/a.recipe").out == "600\n");
  BOOST_TEST(folder.run("tilewright fmt r/c.vtex").status == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
