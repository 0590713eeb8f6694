
#include "runtime/codec/png.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(runtime_png)

Image noise_image(Format format, int width, int height) {
  Random random(7);
  Image image(format, width, height);
  for (std::uint8_t& byte : image.bytes()) byte = random.between(0, 255);
  return image;
}

BOOST_AUTO_TEST_CASE(strips_join_into_a_file_that_libpng_decodes_exactly) {
  for (const Format format : {Format::Gray8, Format::Gray16, Format::Rgb8, Format::Rgba8, Format::Rgba16}) {
    for (const int side : {1, 701}) {
      const Image image = noise_image(format, side, side);
      const Image decoded = decode_png(encode_png(image, Encoding::Linear));
      BOOST_TEST((decoded.to_rgba8() == image.to_rgba8()));
      if (format == Format::Gray16)
        BOOST_TEST(decoded.row<std::uint16_t>(side - 1)[0] == image.row<std::uint16_t>(side - 1)[0]);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_bytes_do_not_depend_on_where_the_compressor_lies_in_memory) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    Image image(Format::Gray8, random.between(100, 400), 1);
    for (std::uint8_t& byte : image.bytes()) byte = std::max(0, random.between(-6, 2));
    const std::string expected = encode_png(image, Encoding::Linear);
    std::vector<Buffer> ballast;
    for (int i = 0; i < 100; ++i) {
      ballast.emplace_back(std::size_t{100} << 10);
      BOOST_TEST_REQUIRE((encode_png(image, Encoding::Linear) == expected), "seed " << seed);
    }
  }
}

BOOST_AUTO_TEST_CASE(only_colour_is_tagged_srgb) {
  const Image image = Image::zeroed(Format::Rgb8, 2, 2);
  BOOST_TEST(encode_png(image, Encoding::Srgb).find("sRGB") != std::string::npos);
  BOOST_TEST(encode_png(image, Encoding::Linear).find("sRGB") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_damaged_or_oversized_file_is_an_error) {
  const std::string good = encode_png(noise_image(Format::Rgb8, 9, 9), Encoding::Srgb);
  for (std::size_t i = 0; i < good.size(); ++i) {
    std::string flipped = good;
    flipped[i] = static_cast<char>(flipped[i] ^ 0x10);
    BOOST_CHECK_THROW(decode_png(flipped), Error);
    BOOST_CHECK_THROW(decode_png(good.substr(0, i)), Error);
  }
  BOOST_CHECK_THROW(decode_png(encode_png(Image::zeroed(Format::Gray8, 8193, 1), Encoding::Linear)), Error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
