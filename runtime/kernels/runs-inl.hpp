// Neighbouring pixels nearly always lie in one lattice cell under one seed, however the position is warped.
// `Runs` lists each such stretch once, so that a kernel hashes per run and not per pixel. The runs of one
// vector are consecutive, so a load and a permute spread their values to its lanes, with no gather. A block
// that lies in no more cells than a vector has lanes lists those cells instead. Included once per target.
#if defined(TILEWRIGHT_RUNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_RUNS_INL
#undef TILEWRIGHT_RUNS_INL
#else
#define TILEWRIGHT_RUNS_INL
#endif

#include <bit>
#include <cstring>

#include "runtime/kernels/units-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {

/// One entry for each pixel or run, with room to read a vector from the last.
template <class T>
struct alignas(64) PerRun : std::array<T, kBlockPixels + kGroup> {};

/// Byte k of entry m counts the set bits of m up to bit k.
inline constexpr std::array<std::uint64_t, 256> kPrefixCounts = [] {
  std::array<std::uint64_t, 256> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    for (unsigned k = 0; k < 8; ++k)
      table[bits] |= std::uint64_t(std::popcount(bits & ((2U << k) - 1))) << (8 * k);
  }
  return table;
}();

/// A position along one axis of a lattice.
struct InCell {
  hn::Vec<Ints> cell;
  FloatVector offset;  ///< 0..1
};

/// For positions in 0..1 among so many cells.
HWY_INLINE InCell in_cell(FloatVector position, int cells) {
  const auto point = saturated(position) * splat(position, cells);
  const auto whole = hn::Floor(point);
  const auto index = truncated(whole);
  return {hn::IfThenElseZero(hn::Lt(index, hn::Set(Ints(), cells)), index), point - whole};
}

/// The same for a register.
HWY_INLINE void locate(Register position, int cells, Register& cell, Register offset) {
  for_each_vector<kLanes>(position.varies, [=](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
    const InCell found = in_cell(hn::Load(Floats(), position.group(group) + lane), cells);
    hn::Store(found.offset, Floats(), offset.group(group) + lane);
    hn::Store(found.cell, Ints(), cell.group<std::int32_t>(group) + lane);
  });
  settle(cell);
}

class Runs {
 public:
  /// Splits a block by the cell of (x, y), in 0..1, on a lattice of `columns` x `rows`, and by seed.
  HWY_INLINE Runs(Register x, Register y, const Seeds& seeds, int columns, int rows)
      : x_{offset_x_.data(), x.varies},
        y_{offset_y_.data(), y.varies},
        cell_x_{column_of_pixel_.data() + kGroup, x.varies},
        cell_y_{row_of_pixel_.data() + kGroup, y.varies},
        columns_(columns),
        rows_(rows) {
    locate(x, columns, cell_x_, x_);
    locate(y, rows, cell_y_, y_);
    count_ = list_units(cell_x_, cell_y_, seeds, kLanes, unit_, {column_.data(), row_.data(), seed_.data()});
    lists_cells_ = count_ != 0;
    if (!lists_cells_) list_runs(seeds);
    std::fill_n(column_.data() + count_, kGroup, 0);
    std::fill_n(row_.data() + count_, kGroup, 0);
    std::fill_n(seed_.data() + count_, kGroup, 0);
  }

  [[nodiscard]] std::uint32_t count() const { return count_; }
  /// Where the pixels lie within their cells, 0..1.
  [[nodiscard]] const Register& x() const { return x_; }
  [[nodiscard]] const Register& y() const { return y_; }

  /// For a vector of runs, the column or row `step` cells on, round the lattice.
  template <class D>
  [[nodiscard]] HWY_INLINE hn::Vec<D> column(D d, std::uint32_t run, int step) const {
    return stepped(hn::Load(d, column_.data() + run), step, columns_);
  }
  template <class D>
  [[nodiscard]] HWY_INLINE hn::Vec<D> row(D d, std::uint32_t run, int step) const {
    return stepped(hn::Load(d, row_.data() + run), step, rows_);
  }
  [[nodiscard]] HWY_INLINE hn::Vec<Hashes> hash(std::uint32_t run, int step_x, int step_y) const {
    return cell_hashed(column(HalfInts(), run, step_x), row(HalfInts(), run, step_y),
                       hn::Load(Hashes(), seed_.data() + run));
  }

  /// Calls `body(group, lane, spread, held)` for each vector of pixels. `spread(values)` gives each lane its
  /// run's value. `held` is what `hold(spread)` gave for this vector, or for one above it that lies in the
  /// same cells.
  template <class Hold, class Body>
  HWY_INLINE void for_each_vector_of_pixels(Hold hold, Body body) const {
    const Floats d;
    const Register unit = unit_;
    for (std::uint32_t left = 0; left < kBlockWidth; left += kLanes) {
      const std::uint32_t lane = left % kGroup;
      for (std::uint32_t group = left - lane; group < kBlockPixels;) {
        const std::uint8_t* later = later_runs_.data() + group + lane;
        const std::uint32_t first = lists_cells_ ? 0 : first_run_[group / kGroup] + later[0];
        const auto places =
            lists_cells_ ? words_at(unit, group + lane)
                         : hn::PromoteTo(Ints(), hn::LoadU(hn::Rebind<std::uint8_t, Floats>(), later)) -
                               hn::Set(Ints(), later[0]);
        const auto spread =
            [d, first, indices = hn::IndicesFromVec(d, places)](const PerRun<float>& values)
                HWY_ATTR { return hn::TableLookupLanes(hn::LoadU(d, values.data() + first), indices); };
        const auto held = hold(spread);
        do {
          body(group, lane, spread, held);
          group += kBlockWidth;
        } while (group < kBlockPixels && lists_cells_ &&
                 hn::AllTrue(Ints(), hn::Eq(words_at(unit, group + lane), places)));
      }
    }
  }

 private:
  HWY_INLINE void list_runs(const Seeds& seeds) {
    for (std::uint32_t group = 0; group < kBlockPixels; group += kGroup) {
      std::uint32_t starts = changes(Ints(), cell_x_, group) | changes(Ints(), cell_y_, group);
      starts |= seeds.values.is_list() ? changes(Ints(), seeds.unit, group)
                                       : changes(Hashes(), seeds.values, group);
      starts |= group == 0 ? 1U : 0U;
      index_group(group, starts);
      for (; starts != 0; starts &= starts - 1, ++count_) {
        const int lane = std::countr_zero(starts);
        column_[count_] = cell_x_.group<std::int32_t>(group)[lane];
        row_[count_] = cell_y_.group<std::int32_t>(group)[lane];
        seed_[count_] = seeds.at(group, lane);
      }
    }
  }

  template <class V>
  HWY_INLINE static V stepped(V cell, int step, int cells) {
    const V edge = splat(cell, step > 0 ? cells - 1 : 0);
    for (int taken = 0; taken < std::abs(step); ++taken) {
      cell = hn::IfThenElse(hn::Eq(cell, edge), splat(cell, step > 0 ? 0 : cells - 1),
                            cell + splat(cell, step > 0 ? 1 : -1));
    }
    return cell;
  }

  /// A bit for each pixel of a group whose key differs from the one before it.
  template <class D>
  HWY_INLINE static std::uint32_t changes(D d, Register key, std::uint32_t group) {
    using T = hn::TFromD<D>;
    if (key.varies == kUniform) return 0;
    const T* keys = key.group<T>(group);
    std::uint32_t bits = 0;
    for (std::uint32_t lane = 0; lane < kGroup; lane += hn::MaxLanes(d)) {
      std::array<std::uint8_t, 8> bytes{};
      // Lane 0 compares with whatever lies before the group, and is put right below.
      hn::StoreMaskBits(d, hn::Ne(hn::Load(d, keys + lane), hn::LoadU(d, keys + lane - 1)), bytes.data());
      bits |= (bytes[0] | (hn::MaxLanes(d) > 8 ? bytes[1] << 8U : 0U)) << lane;
    }
    return (bits & ~1U) | (group != 0 && keys[0] != key.group<T>(group - kGroup)[kGroup - 1] ? 1U : 0U);
  }

  HWY_INLINE void index_group(std::uint32_t group, std::uint32_t starts) {
    constexpr std::uint64_t kEveryByte = 0x0101010101010101;
    first_run_[group / kGroup] = count_ + (starts & 1U) - 1;
    const std::uint64_t low = kPrefixCounts[starts & 0xFEU];
    const std::array<std::uint64_t, 2> counts{low, kPrefixCounts[starts >> 8U] + (low >> 56U) * kEveryByte};
    std::memcpy(later_runs_.data() + group, counts.data(), kGroup);
  }

  PerRun<float> offset_x_, offset_y_;
  PerRun<std::int32_t> column_of_pixel_, row_of_pixel_, unit_of_pixel_, column_, row_;
  PerRun<std::uint64_t> seed_;
  PerRun<std::uint8_t> later_runs_;  // how many runs after its group's first each pixel lies
  std::array<std::uint32_t, kBlockPixels / kGroup> first_run_;
  Register x_, y_, cell_x_, cell_y_;
  Register unit_{unit_of_pixel_.data()};
  int columns_, rows_;
  bool lists_cells_ = false;
  std::uint32_t count_ = 0;
};

}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
