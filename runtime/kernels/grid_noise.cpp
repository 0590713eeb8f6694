// Value noise on the pixel grid itself. It is separable: each lattice row is hashed and blended across once,
// and a pixel costs one lerp for each octave. All is in doubles, in the order that `texture/1` fixes.
#include <algorithm>

#include "runtime/kernels/kernel.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/grid_noise.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

constexpr Doubles d;
constexpr Hashes du;
constexpr hn::RebindToSigned<Hashes> di;

template <class T>
struct alignas(64) Row : std::array<T, kBlockWidth> {};

/// Where the block's columns lie in one octave's lattice.
struct Columns {
  Row<std::uint64_t> left, right;
  Row<double> weight;

  HWY_INLINE Columns(int first, double cells, double width, bool tiling, hn::Vec<Hashes> seed) {
    for (std::uint32_t x = 0; x < kBlockWidth; x += kWideLanes) {
      const auto column = lesser(hn::Iota(d, first + x), hn::Set(d, width - 1));
      const auto u = (column + column + hn::Set(d, 1)) * hn::Set(d, cells) / hn::Set(d, 2 * width);
      const auto i = hn::Floor(u);
      const auto next =
          hn::IfThenZeroElse(hn::Eq(i + hn::Set(d, 1), hn::Set(d, tiling ? cells : -1)), i + hn::Set(d, 1));
      const auto mix = [&](hn::Vec<Doubles> index) HWY_ATTR {
        return scrambled(hn::Xor(seed, hn::BitCast(du, hn::PromoteTo(di, hn::DemoteTo(HalfInts(), index)))));
      };
      hn::Store(mix(i), du, left.data() + x);
      hn::Store(mix(next), du, right.data() + x);
      hn::Store(eased(u - i), d, weight.data() + x);
    }
  }

  HWY_INLINE void blend_row(std::uint64_t j, Row<double>& out) const {
    const auto value = [j](const std::uint64_t* column) HWY_ATTR {
      const auto bits = hn::ShiftRight<11>(scrambled(hn::Xor(hn::Load(du, column), hn::Set(du, j))));
      return hn::ConvertTo(d, hn::BitCast(di, bits)) * hn::Set(d, 0x1p-53);
    };
    for (std::uint32_t x = 0; x < kBlockWidth; x += kWideLanes) {
      hn::Store(lerped(value(left.data() + x), value(right.data() + x), hn::Load(d, weight.data() + x)), d,
                out.data() + x);
    }
  }
};

HWY_INLINE void add_octave(const Columns& columns, int top, double cells, double height, bool tiling,
                           double weight, std::span<Row<double>> sums) {
  Row<double> rows;
  Row<double> eases;
  for (std::uint32_t y = 0; y < kBlockHeight; y += kWideLanes) {
    const auto row = lesser(hn::Iota(d, top + y), hn::Set(d, height - 1));
    const auto v = (row + row + hn::Set(d, 1)) * hn::Set(d, cells) / hn::Set(d, 2 * height);
    hn::Store(hn::Floor(v), d, rows.data() + y);
    hn::Store(eased(v - hn::Floor(v)), d, eases.data() + y);
  }
  Row<double> upper;
  Row<double> lower;
  double held = -2;
  for (std::uint32_t y = 0; y < kBlockHeight; ++y) {
    if (const double j = rows[y]; j != held) {
      if (j == held + 1) {
        upper = lower;
      } else {
        columns.blend_row(static_cast<std::uint64_t>(j), upper);
      }
      columns.blend_row(tiling && j + 1 == cells ? 0 : static_cast<std::uint64_t>(j + 1), lower);
      held = j;
    }
    for (std::uint32_t x = 0; x < kBlockWidth; x += kWideLanes) {
      const auto octave =
          lerped(hn::Load(d, upper.data() + x), hn::Load(d, lower.data() + x), hn::Set(d, eases[y]));
      hn::Store(hn::Load(d, sums[y].data() + x) + hn::Set(d, weight) * octave, d, sums[y].data() + x);
    }
  }
}

void grid_noise(const Instruction& instruction, const PixelBlock& block) {
  const std::span<const double> args = instruction.args;
  const std::uint64_t seed = *block.registers[instruction.in[0]].group<std::uint64_t>(0);
  const bool tiling = args[3] != 0;
  std::array<Row<double>, kBlockHeight> sums{};
  double total = 0;
  for (std::uint64_t octave = 0; static_cast<double>(octave) < args[2]; ++octave) {
    const auto zoom = static_cast<double>(1U << octave);
    const Columns columns(block.x, args[0] * zoom, args[4], tiling,
                          scrambled(hn::Set(du, seed ^ (0x9E3779B97F4A7C15 * (octave + 1)))));
    add_octave(columns, block.y, args[1] * zoom, args[5], tiling, 1 / zoom, sums);
    total += 1 / zoom;
  }
  Register& out = block.registers[instruction.out[0]];
  out.varies = kVaries;
  for (std::uint32_t i = 0; i < kBlockPixels; i += kWideLanes) {
    const auto mean = hn::Load(d, sums[i / kBlockWidth].data() + i % kBlockWidth) * hn::Set(d, 1 / total);
    hn::Store(hn::DemoteTo(HalfFloats(), mean), HalfFloats(), out.group(0) + i);
  }
}

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {
Kernel grid_noise_kernel(ir::Op op) {
  return op == ir::Op::GridNoise ? TILEWRIGHT_DISPATCH(grid_noise) : nullptr;
}
}  // namespace tilewright
#endif
