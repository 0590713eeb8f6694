// The ways to encode a block. Each predicts which of its modes will do best from the block's moments, and
// then encodes once. With 3 channels the blocks are opaque. Included once per target.
#if defined(TILEWRIGHT_BC7_ATTEMPTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_BC7_ATTEMPTS_INL
#undef TILEWRIGHT_BC7_ATTEMPTS_INL
#else
#define TILEWRIGHT_BC7_ATTEMPTS_INL
#endif

#include "runtime/bc7/partitions-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::bc7::HWY_NAMESPACE {

/// A block for each lane, and what every attempt needs to know of it.
template <std::size_t kChannels>
struct Batch {
  Texels<kChannels> texels;
  Moments<kChannels> moments;
  Matrix<kChannels> scatter;
  Spread<kChannels> spread;
};

/// The members of a `Block` for each lane, and the sum of its squared errors.
struct Attempt {
  Real error;
  Real mode;
  Real variant;  ///< The partition; or the rotation, plus 4 if the indices are swapped.
  std::array<std::array<Whole, 2>, 3> ends;
  IndexRows colour_indices;
  IndexRows alpha_indices;
};

/// What indices with this many steps add to the error, for each unit of a line's `along`.
constexpr float rounding_error(float steps) { return 0.5F / (steps * steps); }
/// Past this `along`, a third bit for the indices gains more than the bit that it takes from the ends.
inline constexpr float kLongLine = 360;
inline constexpr float kCostOfCoarserEnds = kLongLine * (rounding_error(3) - rounding_error(7));

template <std::size_t kChannels>
HWY_INLINE Whole bytes_of(const Point<kChannels>& end) {
  const Whole colour =
      hn::ConvertTo(kInts, hn::MulAdd(end[2], real(65536), hn::MulAdd(end[1], real(256), end[0])));
  if constexpr (kChannels == 4) return hn::Or(colour, hn::ShiftLeft<24>(hn::ConvertTo(kInts, end[3])));
  return hn::Or(colour, whole(-(1 << 24)));
}

/// An opaque end in mode 6 must be odd in every channel. With 16 indices it loses little by sliding outwards,
/// to where such a point lies nearer to the line.
HWY_INLINE Point<3> odd_point_near(const Point<3>& end, const Point<3>& outwards) {
  auto best = zeros<Point<3>>();
  Real least = real(1e9F);
  for (const float slide : {-0.5F, 0.5F, 1.5F}) {
    Point<3> point;
    Point<3> miss;
    for (std::size_t c = 0; c < 3; ++c) {
      const Real half = hn::Floor((end[c] + outwards[c] * real(slide)) * real(0.5F));
      point[c] = hn::MulAdd(held(half, real(127)), real(2), real(1));
      miss[c] = point[c] - end[c];
    }
    // A miss along the line costs less than one across it, and less still outwards.
    const Real along = dot(miss, outwards);
    const Real cost = dot(miss, miss) - along * (along * real(0.8F) + real(0.2F));
    for (std::size_t c = 0; c < 3; ++c) best[c] = hn::IfThenElse(cost < least, point[c], best[c]);
    least = hn::Min(cost, least);
  }
  return best;
}

/// Mode 6.
template <std::size_t kChannels>
HWY_NOINLINE Attempt one_line(const Batch<kChannels>& batch) {
  const Precision precision = Precision::of(8, 4);
  const Point<kChannels>& axis = batch.spread.axis;
  Ends<kChannels> ends = best_ends(batch.texels, AllTexels(), batch.moments, axis, precision.steps);
  if constexpr (kChannels == 3) {
    ends = {odd_point_near(ends[0], {hn::Neg(axis[0]), hn::Neg(axis[1]), hn::Neg(axis[2])}),
            odd_point_near(ends[1], axis)};
  } else {
    ends = rounded_with_low_bits(ends, precision);
  }
  auto attempt = zeros<Attempt>();
  attempt.mode = real(6);
  attempt.ends[0] = {bytes_of(ends[0]), bytes_of(ends[1])};
  attempt.error = choose_indices(batch.texels, AllTexels(), ends, precision, attempt.colour_indices);
  return attempt;
}

/// A channel that is to have a line of its own. The last channel takes its place among the rest.
template <std::size_t kChannels>
struct Split {
  Real channel;
  Real variance;  ///< Its own, as a sum.
  Real along;     ///< That of the rest along their axis.
  Point<kChannels - 1> axis;

  HWY_INLINE void part(const Point<kChannels>& from, Point<kChannels - 1>& rest, Point<1>& alone) const {
    alone[0] = from.back();
    for (std::size_t c = 0; c < rest.size(); ++c) {
      const Mask is_split = channel == real(static_cast<float>(c));
      rest[c] = hn::IfThenElse(is_split, from.back(), from[c]);
      alone[0] = hn::IfThenElse(is_split, from[c], alone[0]);
    }
  }
};

template <std::size_t kChannels>
HWY_INLINE Split<kChannels> best_split(const Matrix<kChannels>& scatter, std::size_t first_choice) {
  constexpr std::size_t kRest = kChannels - 1;
  auto best = zeros<Split<kChannels>>();
  Real least = real(1e9F);
  for (std::size_t channel = first_choice; channel < kChannels; ++channel) {
    Matrix<kRest> rest;
    for (std::size_t a = 0; a < kRest; ++a) {
      for (std::size_t b = 0; b < kRest; ++b)
        rest[a][b] = scatter[a == channel ? kRest : a][b == channel ? kRest : b];
    }
    const Spread<kRest> spread = spread_of(rest);
    const Real variance = scatter[channel][channel];
    const Real cost = spread.across + (spread.along + variance) * real(rounding_error(3));
    const Mask is_better = cost < least;
    least = hn::Min(cost, least);
    best.channel = hn::IfThenElse(is_better, real(static_cast<float>(channel)), best.channel);
    best.variance = hn::IfThenElse(is_better, variance, best.variance);
    best.along = hn::IfThenElse(is_better, spread.along, best.along);
    for (std::size_t c = 0; c < kRest; ++c)
      best.axis[c] = hn::IfThenElse(is_better, spread.axis[c], best.axis[c]);
  }
  return best;
}

/// Mode 5, or mode 4 if either line is long. No channel before `kFirstChoice` is split off.
template <std::size_t kChannels, std::size_t kFirstChoice = 0>
HWY_NOINLINE Attempt channel_apart(const Batch<kChannels>& batch) {
  constexpr std::size_t kRest = kChannels - 1;
  const Split<kChannels> split = best_split(batch.scatter, kFirstChoice);
  Texels<kRest> rest;
  Texels<1> alone;
  for (int i = 0; i < 16; ++i) split.part(batch.texels[i], rest[i], alone[i]);
  Moments<kRest> rest_moments{.count = real(16)};
  Moments<1> alone_moments{.count = real(16)};
  split.part(batch.moments.sums, rest_moments.sums, alone_moments.sums);

  const Mask is_long = hn::Max(split.along, split.variance) > real(kLongLine);
  const Mask swaps = hn::And(is_long, split.along > split.variance);
  const auto by_mode = [&](int fine_bits, int coarse_bits, int index_bits) HWY_ATTR {
    return Precision::either(
        swaps, Precision::of(coarse_bits, 5 - index_bits),
        Precision::either(is_long, Precision::of(coarse_bits, index_bits), Precision::of(fine_bits, 2)));
  };
  const Precision colour = by_mode(7, 5, 2);
  const Precision alpha = by_mode(8, 6, 3);
  const Ends<kRest> colour_ends =
      rounded(best_ends(rest, AllTexels(), rest_moments, split.axis, colour.steps), colour);
  const Ends<1> alpha_ends =
      rounded(best_ends(alone, AllTexels(), alone_moments, Point<1>{real(1)}, alpha.steps), alpha);

  auto attempt = zeros<Attempt>();
  attempt.mode = hn::IfThenElse(is_long, real(4), real(5));
  attempt.variant = hn::IfThenElseZero(split.channel < real(3), split.channel + real(1)) +
                    hn::IfThenElseZero(swaps, real(4));
  attempt.error = choose_indices(rest, AllTexels(), colour_ends, colour, attempt.colour_indices) +
                  choose_indices(alone, AllTexels(), alpha_ends, alpha, attempt.alpha_indices);
  for (std::size_t end = 0; end < 2; ++end) {
    Point<4> stored{colour_ends[end][0], colour_ends[end][1], colour_ends[end].back(), alpha_ends[end][0]};
    if constexpr (kChannels == 3) {
      // It is the opaque alpha that the format puts in the split channel's place, so blue goes back to its
      // own.
      stored[2] = hn::IfThenElse(split.channel == real(0), stored[0], stored[1]);
      for (std::size_t c = 0; c < 3; ++c)
        stored[c] = hn::IfThenElse(split.channel == real(static_cast<float>(c)), colour.levels, stored[c]);
    }
    attempt.ends[0][end] = bytes_of(stored);
  }
  return attempt;
}

/// A partition, and how the texels of its subsets spread.
template <std::size_t kChannels, int kSubsets>
struct Parting {
  Whole partition;
  std::array<Moments<kChannels>, kSubsets> moments;
  std::array<Point<kChannels>, kSubsets> axes;
  Real along;  ///< These two are sums over the subsets.
  Real across;
};

template <int kSubsets, std::size_t kChannels>
HWY_NOINLINE Parting<kChannels, kSubsets> parted(const Batch<kChannels>& batch, Whole partition) {
  Parting<kChannels, kSubsets> parting;
  parting.partition = partition;
  parting.moments[0] = batch.moments;
  parting.along = parting.across = real(0);
  for (int s = 1; s < kSubsets; ++s) {
    parting.moments[s] = moments_of(batch.texels, SomeTexels(texels_of<kSubsets>(partition, s)));
    parting.moments[0] = without(parting.moments[0], parting.moments[s]);
  }
  for (int s = 0; s < kSubsets; ++s) {
    const Spread<kChannels> spread = spread_of(scatter_of(parting.moments[s]));
    parting.axes[s] = spread.axis;
    parting.along += spread.along;
    parting.across += spread.across;
  }
  return parting;
}

template <std::size_t kChannels, int kSubsets>
HWY_NOINLINE Attempt line_for_each_subset(const Batch<kChannels>& batch,
                                          const Parting<kChannels, kSubsets>& parting, Real mode,
                                          const Precision& precision, bool has_low_bits) {
  auto attempt = zeros<Attempt>();
  attempt.mode = mode;
  attempt.variant = hn::ConvertTo(kFloats, parting.partition);
  for (int s = 0; s < kSubsets; ++s) {
    const SomeTexels members(texels_of<kSubsets>(parting.partition, s));
    Ends<kChannels> ends =
        best_ends(batch.texels, members, parting.moments[s], parting.axes[s], precision.steps);
    ends = has_low_bits ? rounded_with_low_bits(ends, precision) : rounded(ends, precision);
    attempt.error += choose_indices(batch.texels, members, ends, precision, attempt.colour_indices);
    attempt.ends[s] = {bytes_of(ends[0]), bytes_of(ends[1])};
  }
  return attempt;
}

/// The way in which a block spreads most once its main axis is taken away.
template <std::size_t kChannels>
HWY_INLINE Point<kChannels> minor_axis(const Batch<kChannels>& batch) {
  const Spread<kChannels>& major = batch.spread;
  Matrix<kChannels> rest = batch.scatter;
  for (std::size_t a = 0; a < kChannels; ++a) {
    for (std::size_t b = 0; b < kChannels; ++b) rest[a][b] -= major.along * major.axis[a] * major.axis[b];
  }
  return spread_of(rest).axis;
}

/// Mode 3, or mode 1 if the lines are long. With alpha, mode 7.
template <std::size_t kChannels>
HWY_NOINLINE Attempt two_lines(const Batch<kChannels>& batch) {
  const std::array major = best_halves(SubsetSums(batch.texels, batch.moments, batch.spread.axis));
  const std::array minor = best_halves(SubsetSums(batch.texels, batch.moments, minor_axis(batch)));
  Whole best = major[0];
  Real least = real(1e9F);
  for (const Whole partition : {major[0], minor[0], major[1], minor[1]}) {
    const Parting parting = parted<2>(batch, partition);
    Real cost = parting.along * real(rounding_error(3));
    if constexpr (kChannels == 3)
      cost = hn::Min(cost, parting.along * real(rounding_error(7)) + real(kCostOfCoarserEnds));
    cost += parting.across;
    best = hn::IfThenElse(hn::RebindMask(kInts, cost < least), partition, best);
    least = hn::Min(cost, least);
  }
  const Parting parting = parted<2>(batch, best);
  if constexpr (kChannels == 4)
    return line_for_each_subset(batch, parting, real(7), Precision::of(6, 2), true);
  const Mask is_long = parting.along > real(kLongLine);
  return line_for_each_subset(batch, parting, hn::IfThenElse(is_long, real(1), real(3)),
                              Precision::either(is_long, Precision::of(7, 3, true), Precision::of(8, 2)),
                              true);
}

/// Mode 0 or mode 2.
template <int kMode>
HWY_NOINLINE Attempt three_lines(const Batch<3>& batch) {
  constexpr Mode kLayout = kModes[kMode];
  const Whole partition =
      best_thirds<1 << kLayout.partition_bits>(SubsetSums(batch.texels, batch.moments, batch.spread.axis),
                                               SubsetSums(batch.texels, batch.moments, minor_axis(batch)));
  return line_for_each_subset(batch, parted<3>(batch, partition), real(kMode),
                              Precision::of(kLayout.colour_bits, kLayout.index_bits),
                              kLayout.low_bit != LowBit::None);
}

}  // namespace tilewright::bc7::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
