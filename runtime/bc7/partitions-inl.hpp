// Picks the partition whose subsets two or three lines fit best. Included once per target.
//
// Trying all 64 would take most of the time. Instead each is scored by how far apart it sets the means of its
// subsets along one axis, and only the winners have their errors predicted.
#if defined(TILEWRIGHT_BC7_PARTITIONS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_BC7_PARTITIONS_INL
#undef TILEWRIGHT_BC7_PARTITIONS_INL
#else
#define TILEWRIGHT_BC7_PARTITIONS_INL
#endif

#include <bit>

#include "runtime/bc7/lines-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::bc7::HWY_NAMESPACE {

/// The sum of the texels' places along an axis, from their mean, over any subset in three additions.
class SubsetSums {
 public:
  template <std::size_t kChannels>
  HWY_INLINE SubsetSums(const Texels<kChannels>& texels, const Moments<kChannels>& all,
                        const Point<kChannels>& axis) {
    const Real centre = dot(all.sums, axis) * real(1 / 16.0F);
    for (int y = 0; y < 4; ++y) {
      rows_[y][0] = real(0);
      for (int x = 0; x < 4; ++x) {
        const Real place = dot(texels[4 * y + x], axis) - centre;
        for (int before = 0; before < 1 << x; ++before)
          rows_[y][(1 << x) + before] = rows_[y][before] + place;
      }
    }
  }

  [[nodiscard]] HWY_INLINE Real over(unsigned texels) const {
    return (rows_[0][texels & 15U] + rows_[1][texels >> 4U & 15U]) +
           (rows_[2][texels >> 8U & 15U] + rows_[3][texels >> 12U]);
  }

 private:
  std::array<std::array<Real, 16>, 4> rows_;
};

/// A score that is not negative, with a partition's number in its lowest bits. Such bits sort as the scores
/// do.
HWY_INLINE Whole tagged(Real score, int partition) {
  return hn::Or(hn::AndNot(whole(63), hn::BitCast(kInts, score)), whole(partition));
}

/// The two partitions in two that leave the least variance within their subsets.
HWY_NOINLINE inline std::array<Whole, 2> best_halves(const SubsetSums& sums) {
  Whole first = whole(0);
  Whole second = whole(0);
#pragma GCC unroll 64
  for (int partition = 0; partition < 64; ++partition) {
    const int count = std::popcount(kHalves[partition].texels);
    const Real sum = sums.over(kHalves[partition].texels);
    const Whole score = tagged(sum * sum * real(1 / static_cast<float>(count * (16 - count))), partition);
    second = hn::Max(second, hn::Min(first, score));
    first = hn::Max(first, score);
  }
  return {hn::And(first, whole(63)), hn::And(second, whole(63))};
}

/// The best of the first few in three, along two axes.
template <int kPartitions>
HWY_NOINLINE Whole best_thirds(const SubsetSums& major, const SubsetSums& minor) {
  const auto share = [](unsigned texels)
                         HWY_ATTR { return real(1 / static_cast<float>(std::popcount(texels))); };
  Whole best = whole(0);
#pragma GCC unroll 64
  for (int partition = 0; partition < kPartitions; ++partition) {
    const unsigned b = subset_of(3, partition, 1).texels;
    const unsigned c = subset_of(3, partition, 2).texels;
    Real score = real(0);
    for (const SubsetSums* sums : {&major, &minor}) {
      const Real of_b = sums->over(b);
      const Real of_c = sums->over(c);
      score += of_b * of_b * share(b) + of_c * of_c * share(c) +
               (of_b + of_c) * (of_b + of_c) * share(0xFFFFU ^ b ^ c);
    }
    best = hn::Max(best, tagged(score, partition));
  }
  return hn::And(best, whole(63));
}

/// The texels of one subset of each lane's partition.
template <int kSubsets>
HWY_INLINE Whole texels_of(Whole partition, int subset) {
  static constexpr auto kTexels = [] {
    std::array<std::array<std::int32_t, 64>, kSubsets> texels{};
    for (int s = 0; s < kSubsets; ++s) {
      for (int p = 0; p < 64; ++p) texels[s][p] = subset_of(kSubsets, p, s).texels;
    }
    return texels;
  }();
  return hn::GatherIndex(kInts, kTexels[subset].data(), partition);
}

}  // namespace tilewright::bc7::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
