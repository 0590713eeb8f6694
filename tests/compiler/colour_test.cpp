#include <fmt/format.h>
#include <set>

#include "compiler/colour/colour_ir.hpp"
#include "runtime/codec/png.hpp"
#include "runtime/image/palette_image.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_colour)

const Palette kFour{{0, 0, 0, 255}, {255, 0, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};

std::string material(const std::string& fields) { return "Material m\n  Surface\n    " + fields; }

std::set<Rgba8> colours_in(const Image& image) {
  const Palette palette = palette_of(image);
  return {palette.begin(), palette.end()};
}

BOOST_AUTO_TEST_CASE(colours_mix_in_linear_light_and_data_stays_linear) {
  const Bake baked = bake_text(material("color = Mix(#000000, #ffffff, 0.5)\n    roughness = 0.5"));
  CHECK_TEXEL(texel(baked, Usage::BaseColor, 0, 0), 188, 188, 188, 255);
  CHECK_TEXEL(texel(baked, Usage::Orm, 0, 0), 255, 128, 0, 255);
}

BOOST_AUTO_TEST_CASE(every_byte_survives_the_trip_through_linear_light) {
  for (int byte = 0; byte < 256; ++byte) {
    const Bake baked = bake_text(material(fmt::format("color = #{0:02x}{0:02x}{0:02x}{0:02x}", byte)),
                                 {.bake_level_offset = 7});
    CHECK_TEXEL(texel(baked, Usage::BaseColor, 0, 0), byte, byte, byte, byte);
  }
}

BOOST_AUTO_TEST_CASE(channels_are_packed_as_gltf_expects) {
  const Bake baked = bake_text(material("color = Red\n    roughness = 0.25"), {.usages = {Usage::Orm}});
  CHECK_TEXEL(texel(baked, Usage::Orm, 0, 0), 255, 64, 0, 255);
}

BOOST_AUTO_TEST_CASE(opacity_is_in_the_build_but_not_the_render) {
  const std::string glass = material("color = #ffffff80\n    opacity = 0.5");
  BOOST_TEST(texel(bake_text(glass), Usage::BaseColor, 0, 0)[3] == 64);
  BOOST_TEST(texel(picture_of({{"main.recipe", glass}}), 0, 0)[3] == 128);
}

BOOST_AUTO_TEST_CASE(there_is_an_emission_map_only_if_something_glows) {
  CHECK_TEXEL(texel(bake_text(material("color = #ff0000\n    emission = 0.5")), Usage::Emissive, 0, 0), 188,
              0, 0, 255);
  BOOST_TEST(!bake_text(material("color = #ff0000")).images.contains(Usage::Emissive));
  BOOST_TEST(!bake_text(material("color = #000000\n    emission = U")).images.contains(Usage::Emissive));
}

BOOST_AUTO_TEST_CASE(layers_mix_every_channel_by_their_mask) {
  const Bake baked =
      bake_files({{"main.recipe", tile(96, 1,
                                       "  MaterialMap\n    base = a\n    Layer\n      material = b\n      "
                                       "mask = U * 3 - 1 + 1 / 64\n  Output\n    height = 0")},
                  {"a.recipe", material("color = #000000\n    roughness = 0.2")},
                  {"b.recipe", material("color = #ffffff\n    roughness = 0.6\n    metallic = 1")}});
  CHECK_TEXEL(texel(baked, Usage::Orm, 0, 0), 255, 51, 0, 255);
  CHECK_TEXEL(texel(baked, Usage::Orm, 95, 0), 255, 153, 255, 255);
  BOOST_TEST(distance(texel(baked, Usage::Orm, 47, 0), {255, 102, 128, 255}) <= 1);
  CHECK_TEXEL(texel(baked, Usage::BaseColor, 47, 0), 188, 188, 188, 255);
}

BOOST_AUTO_TEST_CASE(strict_layers_and_dithering_stay_in_the_palette) {
  const std::set<Rgba8> allowed(kFour.begin(), kFour.end());
  const Image blended = picture_of(
      {{"main.recipe",
        tile(64, 8, "  Noise N\n  MaterialMap\n    base = a\n    Layer\n      material = b\n      mask = U")},
       {"a.recipe", material("color = Mix(Red, Black, V)\n    palette = Strict")},
       {"b.recipe", material("color = Mix(Blue, White, V)\n    palette = Strict")}},
      {.palette = kFour});
  BOOST_TEST((colours_in(blended) == allowed));
  const Image own = picture_of(
      {{"main.recipe",
        tile(64, 8,
             "  palette = two.hex\n  Surface\n    color = Mix(Black, White, U)\n    palette = Strict")},
       {"two.hex", "000000\nffffff"}});
  BOOST_TEST((colours_in(own) == std::set{kFour[0], kFour[3]}));
  const Image dithered = picture_of(
      {{"main.recipe", tile(64, 8, "  Colorize\n    source = U\n    base = Red\n    dither = true")}},
      {.palette = kFour});
  BOOST_TEST(std::ranges::includes(allowed, colours_in(dithered)));
}

BOOST_AUTO_TEST_CASE(nearest_is_perceptual_and_changes_nothing_without_a_palette) {
  // 110 is nearer to 0 than to 255 as a byte and in linear light, but its OKLab lightness is 0.54.
  BOOST_TEST(nearest(Rgba8{110, 110, 110, 255}, {kFour[0], kFour[3]})[0] == 255);
  BOOST_TEST(nearest(Rgba8{110, 110, 110, 255}, {})[0] == 110);
}

BOOST_AUTO_TEST_CASE(colorize_keeps_the_hue_of_its_base_and_spans_the_frame) {
  const Image image =
      picture_of({{"main.recipe", tile(4, 1,
                                       "  Colorize\n    source = U * 0.01\n    base = #00ff00\n    steps = "
                                       "2\n    brightness = F2(-0.25, 0.25)\n    saturation = F2(0, 0)")}});
  BOOST_TEST(distance(texel(image, 1, 0), {0, 128, 0, 255}) <= 1);
  BOOST_TEST(distance(texel(image, 2, 0), {128, 255, 128, 255}) <= 1);
}

BOOST_AUTO_TEST_CASE(a_palette_is_the_same_in_every_file_format) {
  const Palette expected{{255, 0, 16, 255}, {1, 2, 3, 255}};
  for (const std::string text :
       {"; two\nff0010\n\n#010203",
        "\xEF\xBB\xBF"
        "FF0010\r\n010203\r\n",
        "JASC-PAL\r\n0100\r\n2\r\n255 0 16\r\n1 2 3\r\n",
        "GIMP Palette\nName: Two\nColumns: 2\n#\n255\t0\t16\tRed\n  1   2   3 Dark one\n"}) {
    Diagnostics diagnostics;
    BOOST_TEST((parse_palette(Source("p.pal", text), diagnostics) == expected), text);
    BOOST_TEST(diagnostics.format() == "");
  }
  Image strip(Format::Rgb8, 3, 1);
  std::ranges::copy(std::array{255, 0, 16, 255, 0, 16, 1, 2, 3}, strip.row(0));
  BOOST_TEST((palette_of(decode_png(encode_png(strip, Encoding::Srgb))) == expected));
  for (const std::string text : {"ff0010\nff00", "GIMP Palette\n1 2 300", "JASC-PAL\n0100\n2\n1 2 3", ""}) {
    Diagnostics diagnostics;
    parse_palette(Source("p.pal", text), diagnostics);
    BOOST_TEST(diagnostics.has_errors(), text);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
