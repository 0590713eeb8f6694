#include "runtime/bc7/format.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace tilewright::bc7 {
namespace {

constexpr std::uint64_t low_bits(int count) {
  return count == 64 ? UINT64_MAX : (std::uint64_t{1} << count) - 1;
}

/// 128 bits, written or read from the lowest.
class Bits {
 public:
  Bits() = default;
  explicit Bits(const std::uint8_t* bytes) { std::memcpy(words_.data(), bytes, sizeof words_); }

  [[gnu::always_inline]] void put(std::uint64_t value, int count) {
    if (count == 0) return;
    words_[position_ / 64] |= value << position_ % 64;
    if (position_ < 64 && position_ + count > 64) words_[1] |= value >> (64 - position_);
    position_ += count;
  }

  int take(int count) {
    const auto value = static_cast<int>(words_[0] & low_bits(count));
    if (count > 0) words_ = {words_[0] >> count | words_[1] << (64 - count), words_[1] >> count};
    return value;
  }

  void store(std::uint8_t* bytes) const { std::memcpy(bytes, words_.data(), sizeof words_); }

 private:
  std::array<std::uint64_t, 2> words_{};
  int position_ = 0;
};

constexpr int widened(int value, int bits) { return value << (8 - bits) | value >> (2 * bits - 8); }

constexpr int between(int low, int high, int index, int bits) {
  const int steps = (1 << bits) - 1;
  const int weight = (64 * index + steps / 2) / steps;
  return ((64 - weight) * low + weight * high + 32) >> 6;
}

/// All the bits of the indices of these texels.
template <int kBits>
std::uint64_t index_mask(unsigned texels) {
  static constexpr auto kOfRow = [] {
    std::array<std::uint64_t, 16> masks{};
    for (unsigned row = 0; row < 16; ++row) {
      for (int x = 0; x < 4; ++x) masks[row] |= (row >> x & 1U) * low_bits(kBits) << x * kBits;
    }
    return masks;
  }();
  return kOfRow[texels & 15U] | kOfRow[texels >> 4U & 15U] << 4 * kBits |
         kOfRow[texels >> 8U & 15U] << 8 * kBits | kOfRow[texels >> 12U] << 12 * kBits;
}

/// Clears the top bit of each anchor by turning its line round in these channels, then drops those bits.
template <int kSubsets, int kBits>
[[gnu::always_inline]] inline std::uint64_t anchored(std::uint64_t indices, Block& block,
                                                     std::uint32_t channels) {
  std::array<int, kSubsets> top_bits{};
#pragma GCC unroll 3
  for (int s = 0; s < kSubsets; ++s) {
    const Subset subset = subset_of(kSubsets, block.partition, s);
    top_bits[s] = (subset.anchor + 1) * kBits - 1;
    const std::uint64_t turns = 0 - (indices >> top_bits[s] & 1U);
    indices ^= index_mask<kBits>(subset.texels) & turns;
    const auto ends = std::bit_cast<std::uint64_t>(block.ends[s]);
    const std::uint64_t swapped = (ends ^ ends >> 32U) & channels & turns;
    block.ends[s] = std::bit_cast<std::array<Rgba8, 2>>(ends ^ swapped ^ swapped << 32U);
  }
  if (kSubsets == 3 && top_bits[1] > top_bits[kSubsets - 1]) std::swap(top_bits[1], top_bits[kSubsets - 1]);
#pragma GCC unroll 3
  for (int s = kSubsets - 1; s >= 0; --s) {
    const std::uint64_t below = (std::uint64_t{1} << top_bits[s]) - 1;
    indices = (indices & below) | (indices >> 1U & ~below);
  }
  return indices;
}

/// The mode is a constant, so that each field has a fixed place.
template <int kNumber>
void pack_as(Block block, std::uint8_t* bytes) {
  constexpr Mode kMode = kModes[kNumber];
  constexpr int kLow = kMode.low_bit == LowBit::None ? 0 : 1;
  constexpr std::uint32_t kColour = 0x00FFFFFF;
  Bits bits;
  bits.put(1U << kNumber, kNumber + 1);
  bits.put(block.partition, kMode.partition_bits);
  std::uint64_t first = 0;
  std::uint64_t second = 0;
  if constexpr (kMode.second_index_bits == 0) {
    first = anchored<kMode.subsets, kMode.index_bits>(block.colour_indices, block, UINT32_MAX);
  } else {
    const bool swaps = block.swaps_indices;
    bits.put(block.rotation, 2);
    bits.put(swaps ? 1 : 0, kNumber == 4 ? 1 : 0);
    first = anchored<1, kMode.index_bits>(swaps ? block.alpha_indices : block.colour_indices, block,
                                          swaps ? ~kColour : kColour);
    second = anchored<1, kMode.second_index_bits>(swaps ? block.colour_indices : block.alpha_indices, block,
                                                  swaps ? kColour : ~kColour);
  }
#pragma GCC unroll 4
  for (int c = 0; c < (kMode.alpha_bits > 0 ? 4 : 3); ++c) {
#pragma GCC unroll 6
    for (int end = 0; end < 2 * kMode.subsets; ++end)
      bits.put(block.ends[end / 2][end % 2][c] >> kLow,
               (c < 3 ? kMode.colour_bits : kMode.alpha_bits) - kLow);
  }
#pragma GCC unroll 6
  for (int end = 0; end < 2 * kMode.subsets; end += kMode.low_bit == LowBit::ForEachLine ? 2 : 1)
    bits.put(block.ends[end / 2][end % 2][0] & 1U, kLow);
  bits.put(first, 16 * kMode.index_bits - kMode.subsets);
  bits.put(second, std::max(0, 16 * kMode.second_index_bits - 1));
  bits.store(bytes);
}

using Ends = std::array<std::array<int, 4>, 6>;

Ends take_ends(Bits& bits, const Mode& mode) {
  const int low = mode.low_bit == LowBit::None ? 0 : 1;
  const std::array widths{mode.colour_bits, mode.colour_bits, mode.colour_bits, mode.alpha_bits};
  Ends ends{};
  for (int c = 0; c < 4 && widths[c] > 0; ++c) {
    for (int end = 0; end < 2 * mode.subsets; ++end) ends[end][c] = bits.take(widths[c] - low) << low;
  }
  for (int end = 0, low_bit = 0; end < 2 * mode.subsets; ++end) {
    if (end % 2 == 0 || mode.low_bit == LowBit::ForEachEnd) low_bit = bits.take(low);
    for (int c = 0; c < 4; ++c)
      ends[end][c] = widths[c] > 0 ? widened(ends[end][c] | low_bit, widths[c]) : 255;
  }
  return ends;
}

}  // namespace

void pack(const Block& block, std::uint8_t* bytes) {
  constexpr std::array kPackers{pack_as<0>, pack_as<1>, pack_as<2>, pack_as<3>,
                                pack_as<4>, pack_as<5>, pack_as<6>, pack_as<7>};
  kPackers[block.mode](block, bytes);
}

std::array<Rgba8, 16> decode(const std::uint8_t* bytes) {
  std::array<Rgba8, 16> texels{};
  const int number = std::countr_zero(bytes[0]);
  if (number == 8) return texels;  // reserved
  const Mode& mode = kModes[number];
  Bits bits(bytes);
  bits.take(number + 1);
  const int partition = bits.take(mode.partition_bits);
  const int rotation = bits.take(mode.second_index_bits > 0 ? 2 : 0);
  const bool swaps = bits.take(number == 4 ? 1 : 0) == 1;
  const Ends ends = take_ends(bits, mode);

  std::array<int, 16> subsets{};
  unsigned anchors = 0;
  for (int s = 0; s < mode.subsets; ++s) {
    const Subset subset = subset_of(mode.subsets, partition, s);
    anchors |= 1U << subset.anchor;
    for (unsigned i = 0; i < 16; ++i) subsets[i] += (subset.texels >> i & 1U) != 0 ? s : 0;
  }
  const auto paint = [&](int index_bits, int first_channel, int end_channel) {
    for (unsigned i = 0; i < 16; ++i) {
      const int index = bits.take(index_bits - static_cast<int>(anchors >> i & 1U));
      const std::size_t line = 2 * static_cast<std::size_t>(subsets[i]);
      for (int c = first_channel; c < end_channel; ++c)
        texels[i][c] =
            static_cast<std::uint8_t>(between(ends[line][c], ends[line + 1][c], index, index_bits));
    }
  };
  paint(mode.index_bits, 0, 4);
  if (mode.second_index_bits > 0) paint(mode.second_index_bits, swaps ? 0 : 3, swaps ? 3 : 4);
  for (Rgba8& texel : texels) std::swap(texel[3], texel[(rotation + 3) % 4]);
  return texels;
}

/// A third of the way between two ends of 7 bits, mode 5 can reach every byte.
Block flat_block(Rgba8 colour) {
  static constexpr auto kEnds = [] {
    std::array<std::array<std::uint8_t, 2>, 256> ends{};
    for (int low = 0; low < 128; ++low) {
      for (int high = std::max(0, low - 3); high <= std::min(127, low + 3); ++high)
        ends[between(widened(low, 7), widened(high, 7), 1, 2)] = {static_cast<std::uint8_t>(low),
                                                                  static_cast<std::uint8_t>(high)};
    }
    return ends;
  }();
  Block block{.mode = 5, .colour_indices = 0x55555555};
  for (std::size_t end = 0; end < 2; ++end)
    block.ends[0][end] = {kEnds[colour[0]][end], kEnds[colour[1]][end], kEnds[colour[2]][end], colour[3]};
  return block;
}

}  // namespace tilewright::bc7
