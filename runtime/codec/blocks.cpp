#include "runtime/codec/blocks.hpp"

#include <algorithm>
#include <cstring>

#define STB_DXT_IMPLEMENTATION
#define STB_DXT_STATIC
#include <stb/stb_dxt.h>

#include "runtime/bc7/encode.hpp"
#include "runtime/bc7/format.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

/// 4 x 4 texels, row by row.
using TexelBlock = std::array<Rgba8, 16>;

std::uint64_t word_at(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// In BC1, ends that do not fall select three colours and a clear one.
std::array<Rgba8, 4> colours_of(std::uint64_t word, bool may_cut_out) {
  std::array<Rgba8, 4> colours{};
  for (unsigned end = 0; end < 2; ++end) {
    const auto widen = [bits = word >> (16 * end)](unsigned shift, unsigned width) {
      const std::uint64_t value = bits >> shift & ((1U << width) - 1);
      return static_cast<std::uint8_t>(value << (8 - width) | value >> (2 * width - 8));
    };
    colours.at(end) = {widen(11, 5), widen(5, 6), widen(0, 5), 255};
  }
  const bool cut_out = may_cut_out && (word & 0xFFFFU) <= (word >> 16U & 0xFFFFU);
  for (std::size_t c = 0; c < 4; ++c) {
    const int a = colours[0][c];
    const int b = colours[1][c];
    colours[2][c] = cut_out ? (a + b) / 2 : (2 * a + b) / 3;
    colours[3][c] = cut_out ? 0 : (a + 2 * b) / 3;
  }
  return colours;
}

void expand_channel(const std::uint8_t* block, std::size_t channel, TexelBlock& texels) {
  const int steps = block[0] > block[1] ? 7 : 5;
  std::array<int, 8> levels{block[0], block[1], 0, 0, 0, 0, 0, 255};
  for (int k = 1; k < steps; ++k) levels.at(k + 1) = (block[0] * (steps - k) + block[1] * k) / steps;
  for (unsigned i = 0; i < 16; ++i) texels.at(i).at(channel) = levels.at(word_at(block) >> (16 + 3 * i) & 7U);
}

/// Turns an opaque BC1 block into one that is clear where `texels` are.
void cut_out(const TexelBlock& texels, std::uint8_t* block) {
  std::array<std::uint16_t, 2> ends{};
  std::memcpy(ends.data(), block, sizeof ends);
  std::uint64_t word = std::ranges::min(ends) | std::uint64_t{std::ranges::max(ends)} << 16U;
  const std::array<Rgba8, 4> colours = colours_of(word, true);
  for (unsigned i = 0; i < 16; ++i) {
    const auto error = [&, texel = texels.at(i)](unsigned index) {
      int sum = 0;
      for (std::size_t c = 0; c < 3; ++c)
        sum += (colours.at(index)[c] - texel[c]) * (colours.at(index)[c] - texel[c]);
      return sum;
    };
    word |= std::uint64_t{texels.at(i)[3] < 128 ? 3U : std::ranges::min({0U, 1U, 2U}, {}, error)}
            << (32 + 2 * i);
  }
  std::memcpy(block, &word, sizeof word);
}

void compress_channel(const TexelBlock& texels, std::size_t channel, std::uint8_t* block) {
  std::array<std::uint8_t, 16> values{};
  std::ranges::transform(texels, values.begin(), [channel](const Rgba8& texel) { return texel[channel]; });
  stb_compress_bc4_block(block, values.data());
}

void compress_block(TexelBlock texels, GpuFormat format, std::uint8_t* block) {
  if (format == GpuFormat::Bc4 || format == GpuFormat::Bc5) {
    compress_channel(texels, 0, block);
    if (format == GpuFormat::Bc5) compress_channel(texels, 1, block + 8);
    return;
  }
  const TexelBlock given = texels;
  const bool has_alpha = format == GpuFormat::Bc3;
  const auto is_hidden = [has_alpha](const Rgba8& texel) { return texel[3] < (has_alpha ? 1 : 128); };
  const Rgba8 shown = std::ranges::max(texels, {}, [](const Rgba8& texel) { return texel[3]; });
  for (Rgba8& texel : texels) {
    // What cannot be seen must not pull the ends of the colour line.
    if (is_hidden(texel)) texel = {shown[0], shown[1], shown[2], texel[3]};
    if (!has_alpha) texel[3] = 255;
  }
  stb_compress_dxt_block(block, reinterpret_cast<const std::uint8_t*>(&texels), has_alpha ? 1 : 0,
                         STB_DXT_HIGHQUAL);
  if (!has_alpha && std::ranges::any_of(given, is_hidden)) cut_out(given, block);
}

TexelBlock expand_block(const std::uint8_t* block, GpuFormat format) {
  if (format == GpuFormat::Bc7) return bc7::decode(block);
  TexelBlock texels;
  texels.fill({0, 0, 0, 255});
  if (format == GpuFormat::Bc4 || format == GpuFormat::Bc5) {
    expand_channel(block, 0, texels);
    expand_channel(block + block_bytes(format) - 8, 1, texels);
    if (format == GpuFormat::Bc4) expand_channel(block, 2, texels);
    return texels;
  }
  const std::uint64_t word = word_at(block + block_bytes(format) - 8);
  const std::array<Rgba8, 4> colours = colours_of(word, format == GpuFormat::Bc1);
  for (unsigned i = 0; i < 16; ++i) {
    texels.at(i) = colours.at(word >> (32 + 2 * i) & 3U);
    if (format == GpuFormat::Bc2) texels.at(i)[3] = (word_at(block) >> (4 * i) & 15U) * 17;
  }
  if (format == GpuFormat::Bc3) expand_channel(block, 3, texels);
  return texels;
}

/// One that the image's edge cuts repeats the texels that it has.
TexelBlock block_at(const Image& image, int left, int top) {
  const int width = std::min(4, image.width() - left);
  const int height = std::min(4, image.height() - top);
  TexelBlock texels;
  for (int y = 0; y < 4; ++y) {
    const Rgba8* row = image.row<Rgba8>(top + (y < height ? y : y % height)) + left;
    Rgba8* to = &texels[4 * static_cast<std::size_t>(y)];
    if (width == 4) {
      std::memcpy(to, row, 4 * sizeof(Rgba8));
    } else {
      for (int x = 0; x < 4; ++x) to[x] = row[x % width];
    }
  }
  return texels;
}

}  // namespace

std::size_t GpuTexture::bytes_of(int level) const {
  const std::size_t side = format == GpuFormat::Plain ? 1 : 4;
  const auto blocks = [&](int texels) { return (std::max(1, texels >> level) + side - 1) / side; };
  return blocks(width) * blocks(height) * block_bytes(format);
}

std::string compress(const Image& image, GpuFormat format) {
  if (format == GpuFormat::Plain) return {image.bytes().begin(), image.bytes().end()};
  constexpr std::size_t kBlocksAtOnce = 512;
  const std::size_t size = block_bytes(format);
  const std::size_t columns = (image.width() + 3) / 4;
  std::string bytes(GpuTexture{image.width(), image.height(), 1, format}.bytes_of(0), '\0');
  parallel_blocks(bytes.size() / size, kBlocksAtOnce, [&](std::size_t first, std::size_t end) {
    std::array<TexelBlock, kBlocksAtOnce> blocks;
    for (std::size_t i = first; i < end; ++i)
      blocks[i - first] =
          block_at(image, static_cast<int>(i % columns * 4), static_cast<int>(i / columns * 4));
    auto* to = reinterpret_cast<std::uint8_t*>(&bytes[first * size]);
    if (format == GpuFormat::Bc7) return bc7::encode(std::span(blocks).first(end - first), to);
    for (std::size_t i = 0; i < end - first; ++i) compress_block(blocks[i], format, to + i * size);
  });
  return bytes;
}

Image expand(std::string_view bytes, const GpuTexture& texture) {
  Image image(Format::Rgba8, texture.width, texture.height);
  const auto* block = reinterpret_cast<const std::uint8_t*>(bytes.data());
  if (texture.format == GpuFormat::Plain) {
    std::copy_n(block, image.bytes().size(), image.bytes().begin());
    return image;
  }
  for (int top = 0; top < image.height(); top += 4) {
    for (int left = 0; left < image.width(); left += 4, block += block_bytes(texture.format)) {
      const TexelBlock texels = expand_block(block, texture.format);
      for (int y = 0; y < std::min(4, image.height() - top); ++y)
        std::copy_n(&texels.at(4 * y), std::min(4, image.width() - left), image.row<Rgba8>(top + y) + left);
    }
  }
  return image;
}

}  // namespace tilewright
