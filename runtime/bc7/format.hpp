#pragma once
#include <array>
#include <cstdint>

#include "compiler/colour/colour.hpp"

/// The layout of a BC7 block, as the Khronos Data Format Specification fixes it under "BPTC".
namespace tilewright::bc7 {

/// The lowest bit of each channel of an end is stored once for all of them.
enum class LowBit : std::uint8_t { None, ForEachEnd, ForEachLine };

/// A mode parts a block into subsets, and gives each a line between two colours.
struct Mode {
  int subsets;
  int partition_bits;
  int colour_bits;  ///< With the low bit.
  int alpha_bits;   ///< Likewise. With none, the block is opaque.
  LowBit low_bit;
  int index_bits;
  int second_index_bits;  ///< With any, one channel has a line of its own.
};

inline constexpr std::array kModes{
    Mode{3, 4, 5, 0, LowBit::ForEachEnd, 3, 0}, Mode{2, 6, 7, 0, LowBit::ForEachLine, 3, 0},
    Mode{3, 6, 5, 0, LowBit::None, 2, 0},       Mode{2, 6, 8, 0, LowBit::ForEachEnd, 2, 0},
    Mode{1, 0, 5, 6, LowBit::None, 2, 3},       Mode{1, 0, 7, 8, LowBit::None, 2, 2},
    Mode{1, 0, 8, 8, LowBit::ForEachEnd, 4, 0}, Mode{2, 6, 6, 6, LowBit::ForEachEnd, 2, 0}};

struct Subset {
  std::uint16_t texels;  ///< A bit for each, row by row.
  std::uint8_t anchor;   ///< The texel whose index has no top bit.
};

/// The second subset of each partition in two.
inline constexpr std::array<Subset, 64> kHalves{
    {{0xCCCC, 15}, {0x8888, 15}, {0xEEEE, 15}, {0xECC8, 15}, {0xC880, 15}, {0xFEEC, 15}, {0xFEC8, 15},
     {0xEC80, 15}, {0xC800, 15}, {0xFFEC, 15}, {0xFE80, 15}, {0xE800, 15}, {0xFFE8, 15}, {0xFF00, 15},
     {0xFFF0, 15}, {0xF000, 15}, {0xF710, 15}, {0x008E, 2},  {0x7100, 8},  {0x08CE, 2},  {0x008C, 2},
     {0x7310, 8},  {0x3100, 8},  {0x8CCE, 15}, {0x088C, 2},  {0x3110, 8},  {0x6666, 2},  {0x366C, 2},
     {0x17E8, 8},  {0x0FF0, 8},  {0x718E, 2},  {0x399C, 2},  {0xAAAA, 15}, {0xF0F0, 15}, {0x5A5A, 6},
     {0x33CC, 8},  {0x3C3C, 2},  {0x55AA, 8},  {0x9696, 15}, {0xA55A, 15}, {0x73CE, 2},  {0x13C8, 8},
     {0x324C, 2},  {0x3BDC, 2},  {0x6996, 2},  {0xC33C, 15}, {0x9966, 15}, {0x0660, 6},  {0x0272, 6},
     {0x04E4, 2},  {0x4E40, 6},  {0x2720, 8},  {0xC936, 15}, {0x936C, 15}, {0x39C6, 2},  {0x639C, 2},
     {0x9336, 15}, {0x9CC6, 15}, {0x817E, 15}, {0xE718, 15}, {0xCCF0, 15}, {0x0FCC, 2},  {0x7744, 2},
     {0xEE22, 15}}};

/// The second and the third of each partition in three.
inline constexpr std::array<Subset, 128> kThirds{
    {{0x08CC, 3},  {0xF600, 15}, {0x8CC8, 3},  {0x7300, 8},  {0xCC80, 15}, {0x3310, 8},  {0xEC00, 15},
     {0x00CE, 3},  {0x3300, 8},  {0xCC00, 15}, {0x00CC, 3},  {0xCC00, 15}, {0xFF00, 15}, {0x00CC, 3},
     {0xCCCC, 15}, {0x3300, 8},  {0x0F00, 8},  {0xF000, 15}, {0x0FF0, 8},  {0xF000, 15}, {0x00F0, 6},
     {0xFF00, 15}, {0x4444, 6},  {0x8888, 15}, {0x6666, 6},  {0x8888, 15}, {0x2222, 5},  {0xCCCC, 15},
     {0x136C, 3},  {0xEC80, 15}, {0x008C, 3},  {0x7310, 8},  {0x36C8, 3},  {0xC800, 15}, {0x08CE, 3},
     {0x3100, 8},  {0x3330, 8},  {0xCCC0, 15}, {0xF000, 15}, {0x0CCC, 3},  {0x00EE, 3},  {0xEE00, 15},
     {0x8888, 3},  {0x7700, 8},  {0x22C0, 6},  {0xCC00, 15}, {0x4430, 10}, {0x3300, 8},  {0x0C22, 5},
     {0x00CC, 3},  {0x0344, 8},  {0xFC88, 15}, {0x6996, 8},  {0x0660, 6},  {0x9960, 6},  {0x6600, 10},
     {0x0330, 8},  {0xC88C, 15}, {0x0066, 5},  {0xF900, 15}, {0xC22C, 15}, {0x0CC0, 10}, {0x8C00, 15},
     {0x7310, 8},  {0x1300, 8},  {0xEC80, 15}, {0xC400, 15}, {0x08CE, 3},  {0x004C, 3},  {0xEC80, 15},
     {0x2222, 5},  {0x4444, 10}, {0x00F0, 6},  {0x0F00, 10}, {0x2492, 10}, {0x4924, 8},  {0x2942, 8},
     {0x4294, 9},  {0xC30C, 15}, {0x0C30, 10}, {0xC03C, 15}, {0x03C0, 6},  {0x00AA, 3},  {0xFF00, 15},
     {0xAA00, 15}, {0x5500, 8},  {0x3030, 5},  {0xCCCC, 15}, {0xC0C0, 15}, {0x0C0C, 3},  {0x9090, 15},
     {0x6666, 6},  {0xA00A, 15}, {0x0FF0, 6},  {0xAAA0, 15}, {0x5550, 8},  {0x0AAA, 3},  {0xF000, 15},
     {0xE0E0, 15}, {0x0E0E, 3},  {0x7070, 5},  {0x8888, 15}, {0x6660, 5},  {0x9990, 15}, {0x0EE0, 5},
     {0xE00E, 15}, {0x0770, 8},  {0x8888, 15}, {0x0666, 5},  {0xF000, 15}, {0x6600, 10}, {0x9900, 15},
     {0x0066, 5},  {0xFF00, 15}, {0x0CC0, 10}, {0xC00C, 15}, {0x0330, 8},  {0xCCCC, 15}, {0x6000, 13},
     {0x9000, 15}, {0x8080, 15}, {0x0808, 3},  {0x1010, 12}, {0xEEEE, 15}, {0x000A, 3},  {0xFFF0, 15},
     {0x08CE, 3},  {0x7310, 8}}};

constexpr Subset subset_of(int subsets, int partition, int index) {
  if (index > 0) return subsets == 2 ? kHalves[partition] : kThirds[2 * partition + index - 1];
  unsigned rest = 0xFFFF;
  for (int other = 1; other < subsets; ++other) rest &= ~subset_of(subsets, partition, other).texels;
  return {static_cast<std::uint16_t>(rest), 0};
}

/// A block's members, before they are packed.
struct Block {
  int mode = 0;
  int partition = 0;
  int rotation = 0;                            ///< 1, 2 or 3 swaps red, green or blue with alpha.
  bool swaps_indices = false;                  ///< In mode 4, colour has the wider indices.
  std::array<std::array<Rgba8, 2>, 3> ends{};  ///< Of each subset, in the mode's bits.
  std::uint64_t colour_indices = 0;            ///< From the low end, each with all its bits.
  std::uint64_t alpha_indices = 0;
};

/// Writes 16 bytes. It turns round each line whose anchor has its top bit set.
void pack(const Block& block, std::uint8_t* bytes);

/// The texels of any 16 bytes, row by row.
std::array<Rgba8, 16> decode(const std::uint8_t* bytes);

/// One that is exactly this colour all over.
Block flat_block(Rgba8 colour);

}  // namespace tilewright::bc7
