// Every block is tried with one line. Each later attempt costs more, and is made only for the blocks whose
// error is still large, which are gathered so that they fill the lanes.
#include "runtime/bc7/encode.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "runtime/bc7/format.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/bc7/encode.cpp"
#include <hwy/foreach_target.h>

#include "runtime/bc7/attempts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::bc7::HWY_NAMESPACE {
namespace {

using TexelBlock = std::array<Rgba8, 16>;
using Lanes = std::array<std::int32_t, kBlocksAtOnce>;

/// A block that is being encoded, with the sum of the squared errors of its best attempt so far.
struct Work {
  const TexelBlock* texels;
  std::uint8_t* bytes;
  std::int32_t error;
};

/// Spare lanes repeat the last block.
template <std::size_t kChannels>
HWY_NOINLINE void load(std::span<Work* const> works, Batch<kChannels>& batch) {
  std::array<Lanes, 16> words;
  for (std::size_t lane = 0; lane < kBlocksAtOnce; ++lane) {
    const TexelBlock& texels = *works[std::min(lane, works.size() - 1)]->texels;
    for (std::size_t i = 0; i < 16; ++i) words[i][lane] = std::bit_cast<std::int32_t>(texels[i]);
  }
  for (std::size_t i = 0; i < 16; ++i) {
    Whole word = hn::LoadU(kInts, words[i].data());
    for (std::size_t c = 0; c < kChannels; ++c, word = hn::ShiftRight<8>(word))
      batch.texels[i][c] = hn::ConvertTo(kFloats, hn::And(word, whole(255)));
  }
  batch.moments = moments_of(batch.texels, AllTexels());
  batch.scatter = scatter_of(batch.moments);
  batch.spread = spread_of(batch.scatter);
}

HWY_INLINE Lanes lanes_of(Whole vector) {
  Lanes lanes;
  hn::StoreU(vector, kInts, lanes.data());
  return lanes;
}
HWY_INLINE Lanes lanes_of(Real vector) { return lanes_of(hn::ConvertTo(kInts, vector)); }

/// Packs the lanes that improve on what their blocks have.
HWY_NOINLINE void keep_improvements(const Attempt& attempt, std::span<Work* const> works) {
  const Lanes errors = lanes_of(attempt.error);
  const Lanes modes = lanes_of(attempt.mode);
  const Lanes variants = lanes_of(attempt.variant);
  std::array<Lanes, 6> ends;
  std::array<Lanes, 4> colour_rows;
  std::array<Lanes, 4> alpha_rows;
  for (std::size_t end = 0; end < 6; ++end) ends[end] = lanes_of(attempt.ends[end / 2][end % 2]);
  for (std::size_t y = 0; y < 4; ++y) {
    colour_rows[y] = lanes_of(attempt.colour_indices[y]);
    alpha_rows[y] = lanes_of(attempt.alpha_indices[y]);
  }
  for (std::size_t lane = 0; lane < works.size(); ++lane) {
    if (errors[lane] >= works[lane]->error) continue;
    works[lane]->error = errors[lane];
    const Mode& mode = kModes[modes[lane]];
    Block block{.mode = modes[lane],
                .partition = variants[lane],
                .rotation = variants[lane] % 4,
                .swaps_indices = modes[lane] == 4 && variants[lane] >= 4};
    for (std::size_t end = 0; end < 6; ++end)
      block.ends[end / 2][end % 2] = std::bit_cast<Rgba8>(ends[end][lane]);
    const int colour_bits = block.swaps_indices ? mode.second_index_bits : mode.index_bits;
    const int alpha_bits = mode.index_bits + mode.second_index_bits - colour_bits;
    for (int y = 0; y < 4; ++y) {
      block.colour_indices |= static_cast<std::uint64_t>(colour_rows[y][lane]) << 4 * y * colour_bits;
      block.alpha_indices |= static_cast<std::uint64_t>(alpha_rows[y][lane]) << 4 * y * alpha_bits;
    }
    pack(block, works[lane]->bytes);
  }
}

/// Drops the blocks whose error is at most `enough`, and makes the attempt for the others.
template <std::size_t kChannels>
void improve(std::vector<Work*>& works, int enough, Attempt (*attempt)(const Batch<kChannels>&)) {
  std::erase_if(works, [enough](const Work* work) { return work->error <= enough; });
  Batch<kChannels> batch;
  for (std::size_t first = 0; first < works.size(); first += kBlocksAtOnce) {
    const std::span some =
        std::span(works).subspan(first, std::min<std::size_t>(kBlocksAtOnce, works.size() - first));
    load(some, batch);
    keep_improvements(attempt(batch), some);
  }
}

void encode_blocks(std::span<const TexelBlock> blocks, std::uint8_t* bytes) {
  std::vector<Work> works(blocks.size());
  std::vector<Work*> opaque;
  std::vector<Work*> cut_out;
  std::vector<Work*> translucent;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const auto words = std::bit_cast<std::array<std::uint32_t, 16>>(blocks[i]);
    std::uint32_t in_all = UINT32_MAX;
    std::uint32_t in_any = 0;
    for (const std::uint32_t word : words) {
      in_all &= word;
      in_any |= word;
    }
    works[i] = {&blocks[i], bytes + 16 * i, INT32_MAX};
    if (in_all == in_any) {
      pack(flat_block(blocks[i][0]), works[i].bytes);
    } else if (in_all >> 24U == 255) {
      opaque.push_back(&works[i]);
    } else {
      const auto is_all_or_nothing = [](Rgba8 texel) { return texel[3] == 0 || texel[3] == 255; };
      (std::ranges::all_of(blocks[i], is_all_or_nothing) ? cut_out : translucent).push_back(&works[i]);
    }
  }
  // An error of 48 is one level in each channel of each texel.
  improve<3>(opaque, 0, one_line);
  improve<3>(opaque, 32, channel_apart);
  improve<3>(opaque, 64, two_lines);
  improve<3>(opaque, 512, three_lines<2>);
  improve<3>(opaque, 512, three_lines<0>);
  improve<4>(cut_out, 0, channel_apart<4, 3>);  // Only a line of its own keeps such alpha exact.
  improve<4>(translucent, 0, channel_apart);
  improve<4>(translucent, 32, one_line);
  improve<4>(translucent, 64, two_lines);
}

}  // namespace
}  // namespace tilewright::bc7::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright::bc7 {

void encode(std::span<const std::array<Rgba8, 16>> blocks, std::uint8_t* bytes) {
  TILEWRIGHT_DISPATCH(encode_blocks)(blocks, bytes);
}

}  // namespace tilewright::bc7
#endif
