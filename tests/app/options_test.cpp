#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_options)

BOOST_AUTO_TEST_CASE(an_option_gets_a_warning_just_where_it_has_no_effect) {
  const Folder folder(with_plain_tiles(
      {{"hall.recipe", map_of("..")},
       {"wall.recipe", tile(8, 8,
                            "  blocking = true\n  Animation\n    frames = 2\n  Noise N\n  Surface\n    color "
                            "= Nearest(#808080)\n  Output\n    height = N")},
       {"flat.recipe", tile(8, 8, "  Output\n    height = 0.5")},
       {"sign.vtex", vtex(4, 4, "{'type': 'solid', 'color': '#ff0000'}")},
       {"p.hex", "101010\n"}}));
  const std::string build = "build -o out ";
  const std::string preview = "preview -o p.png --size 16 --samples 1 ";
  const std::vector<std::array<std::string, 3>> cases{
      // The option, a command on which it has an effect, and one on which it has none.
      {"--relief 4", build + "wall.recipe", build + "hall.recipe"},
      {"--place floor", build + "wall.recipe", build + "sign.vtex"},
      {"--height 2", build + "wall.recipe", build + "flat.recipe"},
      {"--chunk 4", build + "hall.recipe", build + "wall.recipe"},
      {"--agent-climb 1", build + "hall.recipe", build + "wall.recipe"},
      {"--filter nearest", build + "wall.recipe", build + "wall.recipe --mesh obj"},
      {"--mesh obj", build + "wall.recipe", build + "sign.vtex"},
      {"--target blender", build + "wall.recipe", build + "sign.vtex"},
      {"--normal-green down", build + "wall.recipe", build + "sign.vtex"},
      {"--format vda", build + "sign.vtex", build + "wall.recipe"},
      {"--seed 4", build + "wall.recipe", build + "sign.vtex"},
      {"--palette p.hex", "validate wall.recipe", "validate flat.recipe"},
      {"--tick 3", "render wall.recipe", "render flat.recipe"},
      {"--tick 3", "render wall.recipe", build + "wall.recipe"},
      {"--top", preview + "hall.recipe", preview + "wall.recipe"},
      {"--cells 2", preview + "sign.vtex", preview + "hall.recipe"},
      {"--columns 2", preview + "wall.recipe flat.recipe", preview + "wall.recipe"},
      {"--ir", "inspect wall.recipe", "inspect hall.recipe"},
      {"--tile-size 4", "atlas flat.recipe -o a.tsj", "atlas flat.recipe -o b.json"},
      {"--power-of-two", "atlas flat.recipe -o b.json", "atlas flat.recipe -o a.tsj"},
      {"--compression bc1", "atlas flat.recipe -o c.json --format repak", "atlas flat.recipe -o b.json"},
      {"--gutter 4", "atlas flat.recipe -o c.json", "atlas --unpack c.json -o cut"}};
  for (const auto& [option, useful, idle] : cases) {
    BOOST_TEST(folder.must(fmt::format("tilewright {} {}", useful, option)).err == "",
               useful << " " << option);
    CHECK_CONTAINS(folder.must(fmt::format("tilewright {} {}", idle, option)).err,
                   option.substr(0, option.find(' ')) + " has no effect");
  }
}

BOOST_AUTO_TEST_CASE(a_build_with_nothing_to_do_warns_of_the_options_that_it_was_given) {
  const Folder folder({{"a.recipe", tile(8, 8, "  Noise N")}});
  for (int run = 0; run < 2; ++run)
    CHECK_CONTAINS(folder.must("tilewright build . -o out --chunk 16").err, "--chunk");
  BOOST_TEST(folder.must("tilewright build . -o out").err == "");
}

BOOST_AUTO_TEST_CASE(validate_reports_all_that_build_does) {
  const Folder folder(with_plain_tiles(
      {{"hall.recipe", map_of("***/***/***", "  Symbol\n    keys = \"*\"\n    tile = lamp\n")},
       {"lamp.recipe",
        "Tile\n  placement = Fixture\n  Attachment A\n    position = F3(0.5, 1, 0.5)\n  Light L\n    attach "
        "= A\n    range = 8"}}));
  const std::string report = folder.must("tilewright validate hall.recipe").err;
  CHECK_CONTAINS(report, "hall.recipe:10:6");
  BOOST_TEST(folder.must("tilewright build hall.recipe -o out").err == report);
  BOOST_TEST(folder.must("tilewright build hall.recipe -o out --target blender").err == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
