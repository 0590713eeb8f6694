#include <fmt/format.h>

#include "pipeline/pictures/preview.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_preview)

Image preview_of(const Files& files, PreviewOptions options) {
  Baker baker(memory_reader(with_plain_tiles(files)));
  Report report;
  options.size = {96, 96, 8};
  std::optional<Image> picture =
      preview_asset({&baker, baker.project().open("main.recipe", report)->assets.at(0)}, {}, options, report);
  BOOST_TEST_REQUIRE(!report.diagnostics.has_errors(), report.diagnostics.format());
  return std::move(picture).value_or(Image());
}

std::string flat(const std::string& fields) {
  return tile(16, 16, "  blocking = true\n  Output\n    occlusion = 0\n    " + fields);
}

BOOST_AUTO_TEST_CASE(relief_is_lit_from_the_upper_left) {
  const auto brightness = [](const std::string& height) {
    return texel(preview_of({{"main.recipe", flat("depth = 0.7\n    height = " + height) + "  material = m"},
                             {"m.recipe", "Material m\n  Surface\n    color = Gray"}},
                            {.piece = {.height = 1}}),
                 40, 52)[1];
  };
  BOOST_TEST(brightness("V") > brightness("1 - V") + 20);
  BOOST_TEST(brightness("U") > brightness("1 - U") + 20);
}

BOOST_AUTO_TEST_CASE(emission_shows_without_light) {
  const Image picture = preview_of(
      {{"main.recipe", flat("height = 0") + "  material = m"},
       {"m.recipe", "Material m\n  Surface\n    color = #00ff00\n    metallic = 1\n    emission = 1"}},
      {});
  BOOST_TEST(texel(picture, 44, 48)[1] > 235);
}

BOOST_AUTO_TEST_CASE(a_levels_own_light_colours_its_walls_and_casts_shadows) {
  const auto redness = [](const std::string& geometry) {
    const std::string lamp = tile(8, 8,
                                  "  Noise N\n  Attachment A\n    position = F3(0.5, 0.4, 0.5)\n  Light L\n  "
                                  "  attach = A\n    color = #ff0000\n    intensity = 8\n" +
                                      geometry);
    const Texel seen =
        texel(preview_of({{"main.recipe", map_of(".../.l./.@.",
                                                 "  Symbol\n    keys = \"l\"\n    tile = lamp\n  Symbol\n    "
                                                 "keys = \"@\"\n    marker = \"spawn\"")},
                          {"lamp.recipe", lamp}},
                         {.heading = 0}),
              48, 44);
    return seen[0] - seen[1];
  };
  BOOST_TEST(redness("") >
             redness("  Geometry\n" + box("Shade", "Add", "iron", {0.3, 0, 0.3}, {0.4, 0.8, 0.4})) + 20);
}

BOOST_AUTO_TEST_CASE(a_cut_out_casts_the_shadow_of_what_is_left) {
  const auto floor_under = [](const std::string& opacity, LightQuality light) {
    const std::string roof =
        "Tile\n  placement = Fixture\n  host = Floor\n  Attachment A\n    position = F3(0.5, 2.5, 0.5)\n  "
        "Light L\n    attach = A\n    "
        "intensity = 8\n  Geometry\n    Sheet S\n      surface = mesh\n      position = F3(0, 2, 0)\n      "
        "size = F3(1, 0, 1)\n";
    return texel(
        preview_of(
            {{"main.recipe", map_of("r", "  Lighting\n    bounces = 0\n" + symbol("r", "tile = roof"))},
             {"roof.recipe", roof},
             {"mesh.recipe", tile(8, 8, "  Surface\n    color = #ffffff\n    opacity = " + opacity)}},
            {.eye = Vector3{0.5, 1, 0.5}, .pitch = -89, .light = light}),
        48, 48)[0];
  };
  for (const LightQuality light : {LightQuality::Draft, LightQuality::Off}) {
    BOOST_TEST(floor_under("U < 0.9", light) == 0);
    BOOST_TEST(floor_under("U < 0.1", light) > 50);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
