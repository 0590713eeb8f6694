// No setting is dropped in silence, and each does what its name says.
#include "compiler/colour/palette.hpp"
#include "grammar/text.hpp"
#include "tests/support/graphs.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_settings)

std::string surface(const std::string& fields, const std::string& indent = "  ") {
  std::string text = indent + "Surface\n";
  for (const std::string_view field : split(fields, ';'))
    text += fmt::format("{}  {}\n", indent, trim(field));
  return text;
}

Bake layered(const std::string& base, const std::string& mask, const std::string& top) {
  return bake_text(tile(2, 1, surface(base) + "  Layer\n    mask = " + mask + "\n" + surface(top, "    ")));
}

BOOST_AUTO_TEST_CASE(a_layer_changes_opacity_only_if_it_gives_one) {
  const std::string grate = "color = #808080; opacity = U < 0.5";
  CHECK_TEXEL(texel(layered(grate, "1", "color = #603010"), Usage::BaseColor, 1, 0), 0x60, 0x30, 0x10, 0);
  BOOST_TEST(texel(layered(grate, "1", "color = #603010; opacity = 1"), Usage::BaseColor, 1, 0)[3] == 255);
  BOOST_TEST(texel(layered("color = #808080", "0.5", "color = #ff000040"), Usage::BaseColor, 0, 0)[3] == 255);
}

BOOST_AUTO_TEST_CASE(layers_mix_the_light_that_they_give) {
  // A quarter of full light is sRGB 137, and three quarters 225.
  const Bake bake = layered("color = #ff0000; emission = 1", "0.75", "color = #00ff00");
  CHECK_TEXEL(texel(bake, Usage::Emissive, 0, 0), 137, 0, 0, 255);
  CHECK_TEXEL(texel(layered("color = #ff0000; emission = 1", "0.75", "color = #0000ff; emission = 1"),
                    Usage::Emissive, 0, 0),
              137, 0, 225, 255);
}

BOOST_AUTO_TEST_CASE(an_ellipse_grows_by_the_same_length_on_every_side) {
  const Image image = picture_of(
      {{"main.recipe",
        "Sdf lens\n  Shape Thin\n    Ellipse\n      size = F2(0.125, 0.625)\n  Shape Fat\n    Expand\n"
        "      source = Thin\n      amount = 0.125\n  Output\n    coverage = Fat"}});
  const int side = image.width();
  int across = 0;
  int down = 0;
  for (int i = 0; i < side; ++i) {
    across += texel(image, i, side / 2)[0] > 127 ? 1 : 0;
    down += texel(image, side / 2, i)[0] > 127 ? 1 : 0;
  }
  CHECK_NEAR(across, 0.375 * side, 1);
  CHECK_NEAR(down, 0.875 * side, 1);
}

BOOST_AUTO_TEST_CASE(a_turned_space_keeps_a_circle_round_on_an_oblong_tile) {
  const auto disc = [](int degrees) {
    return heights(
        16, 16,
        fmt::format(
            "  coverage = I2(3, 1)\n  wrap = Clamp\n  Space S\n    rotation = {}\n  Value Far\n"
            "    source = Length((U - 0.5) * 3, V - 0.5) / 2\n  Output\n    space = S\n    height = Far",
            degrees));
  };
  for (const int degrees : {25, 90, 200}) BOOST_TEST(largest_difference(disc(degrees), disc(0)) < 1e-4);
}

BOOST_AUTO_TEST_CASE(a_quarter_turn_of_an_oblong_tile_that_repeats_stays_seamless) {
  const std::string members =
      "  coverage = I2(1, 2)\n  Space S\n    rotation = 90\n  Output\n    space = S\n    height = U";
  BOOST_TEST(problems(tile(1, 2, members)).empty());
  BOOST_TEST(largest_difference(heights(1, 2, members), {0.125, 0.375, 0.625, 0.875}) < 1e-4);
}

BOOST_AUTO_TEST_CASE(no_joint_is_narrower_than_asked) {
  for (int seed = 1; seed < 6; ++seed) {
    const std::vector<double> inside = heights(
        400, 1,
        fmt::format(
            "  seed = {}\n  Pattern P\n    Bricks\n      columns = 5\n      rows = 1\n      stagger = 0\n"
            "      joint = 0.02\n      size_variation = F2(0.4, 0)\n  Output\n    height = P.distance > 0",
            seed));
    for (int x = 0; x < 400; ++x) {
      if ((x + 4) % 80 < 8) BOOST_TEST(inside[x] == 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_magnified_bitmap_shows_its_own_texels) {
  std::vector<int> bars;
  for (int i = 0; i < 32 * 32; ++i) bars.insert(bars.end(), {i % 2 * 255, i % 2 * 255, i % 2 * 255, 255});
  const std::vector<double> values =
      graph_values(4,
                   "{'id': 'b', 'type': 'bitmap', 'path': 'bars.png', 'as': 'gray'},"
                   "{'id': 'n', 'type': 'transform', 'in': 'b', 'scale': [8, 8]}",
                   "", {{"bars.png", png_of(32, 32, bars)}});
  BOOST_TEST(largest_difference({values.begin(), values.begin() + 4}, {0, 1, 0, 1}) < 0.01);
}

BOOST_AUTO_TEST_CASE(a_graph_keeps_what_it_packs_into_alpha) {
  const Bake bake =
      bake_files({{"main.tgraph",
                   graph(2, "{'id': 'n', 'type': 'combine', 'r': 1, 'g': 0, 'b': 1, 'a': 0.4}", "normal")}});
  CHECK_TEXEL(texel(bake, Usage::Normal, 0, 0), 255, 0, 255, 102);
}

BOOST_AUTO_TEST_CASE(a_parameter_may_choose_the_base) {
  const Files files{{"main.recipe",
                     "Tile\n  Parameter Stuff\n    kind = Name\n    default = chalk\n    choices = chalk, "
                     "coal\n  extends = $Stuff"},
                    {"chalk.recipe", tile(2, 2, surface("color = #f0f0f0"))},
                    {"coal.recipe", tile(2, 2, surface("color = #101010"))}};
  BOOST_TEST(texel(picture_of(files), 0, 0)[0] == 0xf0);
  BOOST_TEST(texel(picture_of(files, {.overrides = {{"Stuff", "coal"}}}), 0, 0)[0] == 0x10);
  CHECK_LIST(problems({{"main.recipe", "Tile\n  extends = chalk, coal\n  Output\n    height = Grain"},
                       {"chalk.recipe", "Tile\n  Noise Grain"}}),
             "PR0006 main.recipe:2:13");
}

BOOST_AUTO_TEST_CASE(a_field_that_another_leaves_idle_gets_a_warning) {
  const std::string layer =
      "Tile\n  Noise N\n" + surface("color = Red") + "  Layer\n    softness = 0.5\n    mask = N\n";
  CHECK_LIST(problems(layer + surface("color = Blue", "    ")), "PRW0001 6:5");
  BOOST_TEST(problems(layer + "    blend = Height\n" + surface("color = Blue", "    ")).empty());
  CHECK_LIST(problems("Tile\n  Noise N\n    persistence = 0.9"), "PRW0001 3:5");
  CHECK_LIST(problems("Tile\n  Noise N\n    drift = I2(1, 0)"), "PRW0001 3:5");
  CHECK_LIST(problems("Tile\n  Noise N\n  Animation\n    fps = 30"), "PRW0001 4:5");
}

BOOST_AUTO_TEST_CASE(a_turn_that_varies_along_the_edge_is_a_seam) {
  const auto turned = [](const std::string& angle) {
    return problems("Tile\n  Space S\n    rotation = " + angle + "\n  Noise N\n    space = S");
  };
  CHECK_LIST(turned("U * 40"), "PRW0003 3:16");
  BOOST_TEST(turned("Smoothstep(0.4, 0, Length(U - 0.5, V - 0.5)) * 70").empty());
}

BOOST_AUTO_TEST_CASE(an_alias_may_hold_any_letter_and_in_quotes_a_space) {
  for (const auto& [alias, file] :
       {std::pair("\"old tiles/d\u00E9cor\"", "old tiles/d\u00E9cor"), {"\"gr\u00FCn\"", "gru\u0308n"}}) {
    const Files files{{"main.recipe", fmt::format("Tile\n  extends = {}", alias)},
                      {fmt::format("{}.recipe", file), tile(2, 2, surface("color = #123456"))}};
    CHECK_TEXEL(texel(picture_of(files), 0, 0), 0x12, 0x34, 0x56, 255);
  }
}

BOOST_AUTO_TEST_CASE(palettes_are_read_as_their_programs_write_them) {
  using namespace std::string_literals;
  for (const std::string& file : {";paint.net Palette File\r\n;Colors: 2\r\nFF102030\r\nFFA0B0C0\r\n"s,
                                  "GIMP Palette\nName: For\xEAt\n16 32 48 \xC9t\xE9\n160 176 192\n"s,
                                  "RIFF\x18\0\0\0PAL data\x0C\0\0\0\0\3\2\0\x10\x20\x30\0\xA0\xB0\xC0\0"s}) {
    Diagnostics found;
    const Palette palette = parse_palette(Source("colours", file), found);
    BOOST_TEST(found.format() == "");
    BOOST_TEST((palette == Palette{{0x10, 0x20, 0x30, 255}, {0xA0, 0xB0, 0xC0, 255}}));
  }
}

BOOST_AUTO_TEST_CASE(a_long_sum_of_blurs_holds_few_planes_and_keeps_its_pixels) {
  const auto sum = [](int side) {
    std::string nodes = expression("s0", "0");
    for (int i = 1; i <= 40; ++i) {
      nodes += fmt::format(
          ", {{'id': 'x{0}', 'type': 'noise', 'seed': {0}}}, {{'id': 'b{0}', 'type': 'blur', 'in': 'x{0}', "
          "'radius': 3}},"
          "{{'id': '{2}', 'type': 'expression', 'a': 's{1}', 'b': 'b{0}', 'source': 'a + b / 40'}}",
          i, i - 1, i == 40 ? "n" : fmt::format("s{}", i));
    }
    return Files{{"main.tgraph", graph(side, nodes)}};
  };
  constexpr std::int64_t kPlane = std::int64_t{4} * 4096 * 4096;
  BOOST_TEST(compile_files(sum(4096)).plan->peak_bytes() <= 10 * kPlane);
  const Bake frugal = bake_files(sum(32), {.plan_budget = 0});
  BOOST_TEST(compile_files(sum(32), {.plan_budget = 0}).plan->peak_bytes() * 2 <=
             compile_files(sum(32)).plan->peak_bytes());
  BOOST_TEST((*frugal.find(Usage::Height) == *bake_files(sum(32)).find(Usage::Height)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
