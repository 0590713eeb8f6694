// Value noise on the pixel grid itself. It is separable: each lattice point is hashed once, each lattice row
// is blended across once, and a pixel costs a multiply and an add for each octave. All is in doubles, as
// `texture/1` has it. Octaves differ by powers of two, which scale exactly wherever they are applied.
#include <algorithm>
#include <cmath>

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
using Vector = hn::Vec<Doubles>;

constexpr std::uint32_t kMostOctaves = 8;
constexpr std::uint32_t kVectors = kBlockWidth / kWideLanes;

template <class T, std::uint32_t kCount = kBlockWidth>
struct alignas(64) Row : std::array<T, kCount> {};

HWY_INLINE auto whole(Vector x) { return hn::PromoteTo(di, hn::DemoteTo(HalfInts(), x)); }

/// Where `kCount` pixels from `first` lie in the first octave's lattice.
template <std::uint32_t kCount>
HWY_INLINE Row<double, kCount> positions(int first, double cells, double size) {
  Row<double, kCount> result;
  for (std::uint32_t i = 0; i < kCount; i += kWideLanes) {
    const Vector pixel = lesser(counting(d, first + i), hn::Set(d, size - 1));
    hn::Store((pixel + pixel + hn::Set(d, 1)) * hn::Set(d, cells) / hn::Set(d, 2 * size), d,
              result.data() + i);
  }
  return result;
}

/// One octave over a column of blocks, visited row by row.
class Octave {
 public:
  /// `cells` are across and down, or -1 for a lattice that does not wrap. `dense` promises that the columns
  /// of two neighbouring pixels are at most one apart.
  HWY_INLINE void start_column(const Row<double>& us, double zoom, std::array<double, 2> cells, bool dense,
                               hn::Vec<Hashes> seed) {
    const auto add_column = [&](Vector i, std::uint32_t at) HWY_ATTR {
      const Vector wrapped = hn::IfThenZeroElse(hn::Eq(i, hn::Set(d, cells[0])), i);
      hn::Store(scrambled(hn::Xor(seed, hn::BitCast(du, whole(wrapped)))), du, columns_.data() + at);
    };
    const double first = std::floor(us[0] * zoom);
    count_ = dense ? static_cast<std::uint32_t>(us.back() * zoom - first) + 2 : 2 * kBlockWidth;
    to_right_ = dense ? 1 : kBlockWidth;
    for (std::uint32_t at = 0; dense && at < count_; at += kWideLanes)
      add_column(counting(d, first + at), at);
    for (std::uint32_t x = 0; x < kBlockWidth; x += kWideLanes) {
      const Vector u = hn::Load(d, us.data() + x) * hn::Set(d, zoom);
      const Vector i = hn::Floor(u);
      hn::Store(eased(u - i), d, across_.data() + x);
      if (dense) {
        firsts_[x / kWideLanes] = static_cast<std::uint32_t>(hn::GetLane(i) - first);
        steps_[x / kWideLanes] = hn::IndicesFromVec(d, whole(i - hn::Set(d, hn::GetLane(i))));
      } else {
        firsts_[x / kWideLanes] = x;
        steps_[x / kWideLanes] = hn::IndicesFromVec(d, hn::Iota(di, 0));
        add_column(i, x);
        add_column(i + hn::Set(d, 1), kBlockWidth + x);
      }
    }
    zoom_ = zoom;
    scale_ = 0x1p-53 / zoom;
    wraps_at_ = cells[1];
    held_ = hashed_ = -2;
  }

  HWY_INLINE void start_block(const Row<double, kBlockHeight>& vs) {
    for (std::uint32_t y = 0; y < kBlockHeight; y += kWideLanes) {
      const Vector v = hn::Load(d, vs.data() + y) * hn::Set(d, zoom_);
      hn::Store(hn::Floor(v), d, rows_.data() + y);
      hn::Store(eased(v - hn::Floor(v)), d, down_.data() + y);
    }
  }

  /// Whether a row of the block lies between the lattice rows that it holds. Then it does so for every
  /// coarser octave too.
  [[nodiscard]] HWY_INLINE bool holds(std::uint32_t y) const { return rows_[y] == held_; }

  /// `coarser` is the octave before, which must hold that row already.
  HWY_NOINLINE void move_to(std::uint32_t y, const Row<double>& coarser) {
    const double j = rows_[y];
    if (j != held_ + 1) step_down_to(j, coarser);
    step_down_to(after(j), coarser);
    held_ = j;
  }

  /// The sum of this octave and the coarser ones, each on its upper row.
  [[nodiscard]] HWY_INLINE const Row<double>& base() const { return base_; }
  /// What a pixel adds to that.
  [[nodiscard]] HWY_INLINE Vector rise(std::uint32_t x, std::uint32_t y) const {
    return hn::Load(d, rise_.data() + x) * hn::Set(d, down_[y]);
  }

 private:
  [[nodiscard]] HWY_INLINE double after(double j) const { return j + 1 == wraps_at_ ? 0 : j + 1; }

  HWY_INLINE void hash_row(double j) {
    hashed_ = j;
    const auto row = hn::Set(du, static_cast<std::int64_t>(j));
    for (std::uint32_t at = 0; at < count_; at += kWideLanes) {
      const auto bits = hn::ShiftRight<11>(scrambled(hn::Xor(hn::Load(du, columns_.data() + at), row)));
      hn::Store(hn::ConvertTo(d, hn::BitCast(di, bits)) * hn::Set(d, scale_), d, values_.data() + at);
    }
  }

  /// Lattice row `j` becomes the lower one, and that the upper.
  HWY_INLINE void step_down_to(double j, const Row<double>& coarser) {
    if (hashed_ != j) hash_row(j);
    const double* rights = values_.data() + to_right_;
    for (std::uint32_t i = 0; i < kVectors; ++i) {
      const std::uint32_t x = i * kWideLanes;
      const Vector upper = hn::Load(d, lower_.data() + x);
      const Vector lower = lerped(hn::TableLookupLanes(hn::LoadU(d, values_.data() + firsts_[i]), steps_[i]),
                                  hn::TableLookupLanes(hn::LoadU(d, rights + firsts_[i]), steps_[i]),
                                  hn::Load(d, across_.data() + x));
      hn::Store(hn::Load(d, coarser.data() + x) + upper, d, base_.data() + x);
      hn::Store(lower, d, lower_.data() + x);
      hn::Store(lower - upper, d, rise_.data() + x);
    }
    hash_row(after(j));  // Its long chain of instructions runs beside the pixels' work.
  }

  Row<std::uint64_t, 2 * kBlockWidth>
      columns_;  // hashed; in order if dense, else each pixel's left, then its right
  // A pixel's left column, counted from its vector's first.
  std::array<decltype(hn::IndicesFromVec(d, hn::Zero(di))), kVectors> steps_;
  Row<double, 2 * kBlockWidth + kWideLanes>
      values_;  // of the points of row `hashed_`, with the octave's weight
  Row<double> across_, base_, lower_, rise_;
  Row<double, kBlockHeight> rows_, down_;
  std::array<std::uint32_t, kVectors> firsts_;
  std::uint32_t count_, to_right_;
  double zoom_, scale_, wraps_at_, held_, hashed_;
};

/// A block that lies below the last one goes on from its rows.
struct ColumnOfBlocks : KernelMemo {
  int x = -1;
  std::array<Octave, kMostOctaves> octaves;
};

void grid_noise(const Instruction& instruction, const PixelBlock& block) {
  const auto& noise = ir::attributes_of<ir::GridNoise>(instruction);
  auto& column = block.memo<ColumnOfBlocks>(instruction.memo);
  const std::span octaves(column.octaves.data(),
                          static_cast<std::size_t>(std::clamp<double>(noise.octaves, 1, kMostOctaves)));
  if (column.x != block.x) {
    column.x = block.x;
    const std::uint64_t seed = *block.registers[instruction.in[0]].group<std::uint64_t>(0);
    const Row<double> us = positions<kBlockWidth>(block.x, noise.cells[0], noise.pixels[0]);
    for (std::uint64_t i = 0; i < octaves.size(); ++i) {
      const auto zoom = static_cast<double>(1U << i);
      octaves[i].start_column(
          us, zoom,
          noise.tiles ? std::array{noise.cells[0] * zoom, noise.cells[1] * zoom} : std::array{-1.0, -1.0},
          noise.cells[0] * zoom < 0.99 * noise.pixels[0],
          scrambled(hn::Set(du, seed ^ (0x9E3779B97F4A7C15 * (i + 1)))));
    }
  }
  const Row<double, kBlockHeight> vs = positions<kBlockHeight>(block.y, noise.cells[1], noise.pixels[1]);
  for (Octave& octave : octaves) octave.start_block(vs);
  const double total = 2 - 2.0 / static_cast<double>(1U << octaves.size());
  Register& out = block.registers[instruction.out[0]];
  out.varies = kVaries;
  float* to = out.group(0);
  const Vector share = hn::Set(d, 1 / total);
  for (std::uint32_t y = 0; y < kBlockHeight; ++y, to += kBlockWidth) {
    static constexpr Row<double> kNothing{};
    std::size_t moved = octaves.size();
    while (moved > 0 && !octaves[moved - 1].holds(y)) --moved;
    for (; moved < octaves.size(); ++moved)
      octaves[moved].move_to(y, moved > 0 ? octaves[moved - 1].base() : kNothing);
    std::array<Vector, kVectors> sums;
    for (std::uint32_t i = 0; i < kVectors; ++i)
      sums[i] = hn::Load(d, octaves.back().base().data() + i * kWideLanes);
    for (const Octave& octave : octaves) {
      for (std::uint32_t i = 0; i < kVectors; ++i) sums[i] = sums[i] + octave.rise(i * kWideLanes, y);
    }
    for (std::uint32_t i = 0; i < kVectors; ++i)
      hn::Store(hn::DemoteTo(HalfFloats(), sums[i] * share), HalfFloats(), to + i * kWideLanes);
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
