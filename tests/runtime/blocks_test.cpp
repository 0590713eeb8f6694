#include "runtime/codec/blocks.hpp"

#include <set>

#include "runtime/codec/dds.hpp"
#include "runtime/parallel.hpp"
#include "runtime/simd.hpp"
#include "tests/support/assets.hpp"
#include "tests/support/folder.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(runtime_blocks)

Image drawn(int width, int height, const std::function<Texel(int, int)>& paint) {
  Image image(Format::Rgba8, width, height);
  for (int i = 0; i < width * height; ++i)
    std::ranges::copy(paint(i % width, i / width), image.texels()[i].begin());
  return image;
}

Image through(const Image& image, GpuFormat format) {
  return expand(compress(image, format), {image.width(), image.height(), 1, format});
}

int worst_error(const Image& a, const Image& b) {
  int worst = 0;
  for (std::size_t i = 0; i < a.bytes().size(); ++i)
    worst = std::max(worst, std::abs(a.bytes()[i] - b.bytes()[i]));
  return worst;
}

double mean_square(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.bytes().size(); ++i) sum += std::pow(a.bytes()[i] - b.bytes()[i], 2);
  return sum / static_cast<double>(a.bytes().size());
}

/// Blocks of one to three slopes, with more or less noise, and a third of them with alpha.
Image patchwork(int width, int height, std::uint64_t seed) {
  return drawn(width, height, [seed](int x, int y) {
    Random block(seed * 1'000'003 + static_cast<std::uint64_t>(y / 4 * 1000 + x / 4));
    const int parts = block.between(1, 3);
    const int noise = block.pick(std::array{0, 1, 4, 30});
    const int slope = block.pick(std::array{0, 2, 12});
    const bool has_alpha = block.between(0, 2) == 0;
    const int across = block.between(0, 1);
    const int part = (x % 4 * across + y % 4) * parts / (4 + 3 * across);
    Random own(seed + static_cast<std::uint64_t>(y * 4096 + x));
    Texel texel{};
    for (int skipped = 0; skipped <= part; ++skipped) {
      for (int& value : texel)
        value = std::clamp(
            block.between(0, 255) + block.between(-slope, slope) * (x % 4) + own.between(-noise, noise), 0,
            255);
    }
    if (!has_alpha) texel[3] = 255;
    return texel;
  });
}

Image by_pillow(const std::string& dds) {
  const Folder folder({{"a.dds", dds}});
  folder.must(
      "/usr/bin/python3 -c \"from PIL import Image; Image.open('a.dds').convert('RGBA').save('a.png')\"");
  return folder.image("a.png");
}

BOOST_AUTO_TEST_CASE(any_bits_decode_as_pillow_decodes_them) {
  Random random(7);
  const GpuTexture texture{256, 256, 1, GpuFormat::Bc7};
  std::string bytes(texture.bytes_of(0), '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const int mode = static_cast<int>(i / 16 % 8);
    bytes[i] =
        static_cast<char>(i % 16 == 0 ? (2 * random.between(0, 127) + 1) << mode : random.between(0, 255));
  }
  BOOST_TEST((expand(bytes, texture) == by_pillow(dds_header(texture) + bytes)));
}

BOOST_AUTO_TEST_CASE(the_encoder_uses_every_mode_and_beats_bc3_as_pillow_sees_it) {
  const Image image = patchwork(128, 128, 1);
  const std::string bytes = compress(image, GpuFormat::Bc7);
  std::set<int> modes;
  for (std::size_t i = 0; i < bytes.size(); i += 16)
    modes.insert(std::countr_zero(static_cast<std::uint8_t>(bytes[i])));
  BOOST_TEST(modes.size() == 8U);
  const Image seen = by_pillow(encode_dds({&image, 1}, Encoding::Linear, GpuFormat::Bc7));
  BOOST_TEST(mean_square(image, seen) < mean_square(image, through(image, GpuFormat::Bc3)) / 2);
}

BOOST_AUTO_TEST_CASE(a_block_of_one_colour_is_exact) {
  const Image image = drawn(
      4 * 256, 4, [](int x, int) { return Texel{x / 4, 255 - x / 4, x / 4 * 37 % 256, x / 4 * 91 % 256}; });
  BOOST_TEST((through(image, GpuFormat::Bc7) == image));
  for (int value = 0; value < 256; value += 5) {
    const Image grey = drawn(1, 1, [value](int, int) { return Texel{value, value, value, 255}; });
    BOOST_TEST((through(grey, GpuFormat::Bc7) == grey));
    BOOST_TEST((through(grey, GpuFormat::Bc4) == grey));
  }
}

BOOST_AUTO_TEST_CASE(opaque_and_clear_blocks_stay_so_and_a_cut_out_keeps_its_shape) {
  const Image colours = patchwork(96, 96, 2);
  for (const auto& alpha : std::array<std::function<int(int, int)>, 3>{
           [](int, int) { return 255; }, [](int, int) { return 0; },
           [](int x, int y) { return (x * x + y * 3) % 7 < 3 ? 0 : 255; }}) {
    const Image image = drawn(96, 96, [&](int x, int y) {
      Texel each = texel(colours, x, y);
      each[3] = alpha(x, y);
      return each;
    });
    const Image back = through(image, GpuFormat::Bc7);
    int worst = 0;
    for (int i = 0; i < 96 * 96; ++i)
      worst = std::max(worst, std::abs(back.texels()[i][3] - image.texels()[i][3]));
    BOOST_TEST(worst == 0);
  }
}

BOOST_AUTO_TEST_CASE(a_ramp_of_any_size_is_within_its_steps) {
  for (const auto& [width, height] : {std::pair(1, 1), {2, 1}, {1, 3}, {2, 2}, {5, 7}, {13, 4}, {30, 9}}) {
    const Image image = drawn(
        width, height, [](int x, int y) { return Texel{20 + 4 * x + y, 200 - 4 * x - y, 90, 255 - 2 * y}; });
    const std::size_t blocks = static_cast<std::size_t>((width + 3) / 4) * ((height + 3) / 4);
    BOOST_TEST(compress(image, GpuFormat::Bc7).size() == 16 * blocks);
    BOOST_TEST(compress(image, GpuFormat::Bc4).size() == 8 * blocks);
    BOOST_TEST(worst_error(image, by_pillow(encode_dds({&image, 1}, Encoding::Srgb, GpuFormat::Bc7))) <= 4);
    // A block spans 15, in seven steps.
    const Image two = by_pillow(encode_dds({&image, 1}, Encoding::Linear, GpuFormat::Bc5));
    for (int i = 0; i < width * height; ++i) {
      const Texel given = texel(image, i % width, i / width);
      BOOST_TEST(distance(texel(two, i % width, i / width), {given[0], given[1], 0, 255}) <= 2);
    }
  }
}

BOOST_AUTO_TEST_CASE(every_target_and_thread_count_gives_the_same_bytes) {
  const Simd best = simd_target();
  const int threads = thread_count();
  for (std::uint64_t seed = 3; seed < 6; ++seed) {
    const Image image = patchwork(203, 150, seed);
    const std::string first = compress(image, GpuFormat::Bc7);
    set_thread_count(1);
    for (const Simd target : {Simd::Scalar, Simd::Sse4, Simd::Avx2}) {
      cap_simd(target);
      BOOST_TEST((compress(image, GpuFormat::Bc7) == first), name_of(target));
    }
    cap_simd(best);
    set_thread_count(threads);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
