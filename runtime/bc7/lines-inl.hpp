// Fits a line between two colours to some texels of a block. Each lane holds a block of its own, and no lane
// reads another. Included once per target.
//
// `MulAdd` is used only on whole numbers below 2^24, where fusing it changes nothing.
#if defined(TILEWRIGHT_BC7_LINES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_BC7_LINES_INL
#undef TILEWRIGHT_BC7_LINES_INL
#else
#define TILEWRIGHT_BC7_LINES_INL
#endif

#include <hwy/highway.h>

#include <cstring>

#include "runtime/bc7/format.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::bc7::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, 16> kFloats;
inline constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
inline constexpr int kBlocksAtOnce = hn::MaxLanes(kFloats);
using Real = decltype(hn::Zero(kFloats));
using Whole = decltype(hn::Zero(kInts));
using Mask = decltype(hn::MaskFromVec(Real()));

template <std::size_t kChannels>
using Point = std::array<Real, kChannels>;
template <std::size_t kChannels>
using Texels = std::array<Point<kChannels>, 16>;

HWY_INLINE Real real(float number) { return hn::Set(kFloats, number); }
HWY_INLINE Whole whole(int number) { return hn::Set(kInts, number); }
/// For what is made of vectors. `T{}` will not do, since on NEON a vector's constructor leaves it unset.
template <class T>
HWY_INLINE T zeros() {
  T value;
  std::memset(static_cast<void*>(&value), 0, sizeof value);
  return value;
}
HWY_INLINE Real held(Real value, Real most) { return hn::Min(hn::Max(value, real(0)), most); }
HWY_INLINE Real ratio(Real above, Real below) { return above / hn::Max(below, real(1e-12F)); }

template <std::size_t kChannels>
HWY_INLINE Real dot(const std::array<Real, kChannels>& a, const std::array<Real, kChannels>& b) {
  Real sum = a[0] * b[0];
  for (std::size_t c = 1; c < kChannels; ++c) sum += a[c] * b[c];
  return sum;
}

struct AllTexels {
  [[nodiscard]] static HWY_INLINE Real only(int /*texel*/, Real value) { return value; }
};

class SomeTexels {
 public:
  /// `bits` has one for each texel.
  explicit HWY_INLINE SomeTexels(Whole bits) {
    for (int i = 0; i < 16; ++i)
      masks_[i] = hn::BitCast(kFloats, hn::VecFromMask(kInts, hn::TestBit(bits, whole(1 << i))));
  }
  /// 0 in the lanes that leave this texel out.
  [[nodiscard]] HWY_INLINE Real only(int texel, Real value) const { return hn::And(masks_[texel], value); }

 private:
  std::array<Real, 16> masks_;
};

/// Exact sums over some texels.
template <std::size_t kChannels>
struct Moments {
  Real count;
  Point<kChannels> sums;
  std::array<Point<kChannels>, kChannels> products;  ///< Of each channel with those up to it.
};

template <std::size_t kChannels, class Members>
HWY_INLINE Moments<kChannels> moments_of(const Texels<kChannels>& texels, const Members& members) {
  auto moments = zeros<Moments<kChannels>>();
  for (int i = 0; i < 16; ++i) {
    moments.count += members.only(i, real(1));
    for (std::size_t a = 0; a < kChannels; ++a) {
      const Real value = members.only(i, texels[i][a]);
      moments.sums[a] += value;
      for (std::size_t b = 0; b <= a; ++b)
        moments.products[a][b] = hn::MulAdd(value, texels[i][b], moments.products[a][b]);
    }
  }
  return moments;
}

template <std::size_t kChannels>
HWY_INLINE Moments<kChannels> without(Moments<kChannels> all, const Moments<kChannels>& some) {
  all.count -= some.count;
  for (std::size_t a = 0; a < kChannels; ++a) {
    all.sums[a] -= some.sums[a];
    for (std::size_t b = 0; b <= a; ++b) all.products[a][b] -= some.products[a][b];
  }
  return all;
}

template <std::size_t kChannels>
using Matrix = std::array<Point<kChannels>, kChannels>;

/// The sums of the products of the distances from the mean.
template <std::size_t kChannels>
HWY_INLINE Matrix<kChannels> scatter_of(const Moments<kChannels>& moments) {
  const Real share = real(1) / moments.count;
  Matrix<kChannels> scatter;
  for (std::size_t a = 0; a < kChannels; ++a) {
    for (std::size_t b = 0; b <= a; ++b)
      scatter[a][b] = scatter[b][a] =
          hn::NegMulAdd(moments.sums[a], moments.sums[b], moments.count * moments.products[a][b]) * share;
  }
  return scatter;
}

/// The way in which texels spread most.
template <std::size_t kChannels>
struct Spread {
  Point<kChannels> axis;  ///< Of unit length, or 0 if they are all the same.
  Real along;             ///< The sum of their squared distances from the mean, along it
  Real across;            ///< and across it.
};

/// By power iteration, from the channel that varies most.
template <std::size_t kChannels>
HWY_INLINE Spread<kChannels> spread_of(const Matrix<kChannels>& scatter) {
  Point<kChannels> start = scatter[0];
  Real most = scatter[0][0];
  Real total = most;
  for (std::size_t a = 1; a < kChannels; ++a) {
    for (std::size_t b = 0; b < kChannels; ++b)
      start[b] = hn::IfThenElse(scatter[a][a] > most, scatter[a][b], start[b]);
    most = hn::Max(most, scatter[a][a]);
    total += scatter[a][a];
  }
  Point<kChannels> axis;
  for (std::size_t a = 0; a < kChannels; ++a) axis[a] = dot(scatter[a], start);
  const Real scale = ratio(real(1), hn::Sqrt(dot(axis, axis)));
  for (Real& part : axis) part *= scale;
  Real along = real(0);
  for (std::size_t a = 0; a < kChannels; ++a) along += axis[a] * dot(scatter[a], axis);
  return {axis, along, total - along};
}

/// What a mode allows a line. It may differ from lane to lane.
struct Precision {
  Real steps;     ///< The highest index.
  Real levels;    ///< The highest value of an end's channel.
  Real widening;  ///< Such a value times this, rounded down, is its byte.
  Mask shares_low_bit;

  static HWY_INLINE Precision of(int end_bits, int index_bits, bool shares_low_bit = false) {
    const auto power = static_cast<float>(1 << end_bits);
    return {real(static_cast<float>((1 << index_bits) - 1)), real(power - 1),
            real(256 / power + 256 / (power * power)), real(shares_low_bit ? 1 : 0) > real(0)};
  }
  static HWY_INLINE Precision either(Mask first, const Precision& a, const Precision& b) {
    return {hn::IfThenElse(first, a.steps, b.steps), hn::IfThenElse(first, a.levels, b.levels),
            hn::IfThenElse(first, a.widening, b.widening),
            hn::Or(hn::And(first, a.shares_low_bit), hn::AndNot(first, b.shares_low_bit))};
  }
};

template <std::size_t kChannels>
using Ends = std::array<Point<kChannels>, 2>;

/// Gives the texels the indices of their places along the axis, and returns the ends that suit those best.
template <std::size_t kChannels, class Members>
HWY_INLINE Ends<kChannels> best_ends(const Texels<kChannels>& texels, const Members& members,
                                     const Moments<kChannels>& moments, const Point<kChannels>& axis,
                                     Real steps) {
  const Real share = real(1) / moments.count;
  const Real centre = dot(moments.sums, axis) * share;
  std::array<Real, 16> places;
  Real least = real(0);
  Real most = real(0);
  for (int i = 0; i < 16; ++i) {
    places[i] = members.only(i, dot(texels[i], axis) - centre);
    least = hn::Min(least, places[i]);
    most = hn::Max(most, places[i]);
  }
  const Real scale = steps / hn::Max(most - least, real(0.01F));
  Real indices = real(0);
  Real squares = real(0);
  auto products = zeros<Point<kChannels>>();
  for (int i = 0; i < 16; ++i) {
    const Real index = members.only(i, hn::Round((places[i] - least) * scale));
    indices += index;
    squares = hn::MulAdd(index, index, squares);
    for (std::size_t c = 0; c < kChannels; ++c) products[c] = hn::MulAdd(index, texels[i][c], products[c]);
  }
  const Real per_spread = real(1) / hn::Max(moments.count * squares - indices * indices, real(1));
  Ends<kChannels> ends;
  for (std::size_t c = 0; c < kChannels; ++c) {
    const Real slope = (moments.count * products[c] - indices * moments.sums[c]) * per_spread;
    ends[0][c] = (moments.sums[c] - slope * indices) * share;
    ends[1][c] = ends[0][c] + slope * steps;
  }
  return ends;
}

template <std::size_t kChannels>
HWY_INLINE Ends<kChannels> rounded(Ends<kChannels> ends, const Precision& precision) {
  for (Point<kChannels>& end : ends) {
    for (Real& value : end)
      value = held(hn::Round(value * precision.levels * real(1 / 255.0F)), precision.levels);
  }
  return ends;
}

/// The same where all the channels of an end have one low bit. An end that is wholly clear or opaque stays
/// so.
template <std::size_t kChannels>
HWY_INLINE Ends<kChannels> rounded_with_low_bits(const Ends<kChannels>& ends, const Precision& precision) {
  const Real scale = precision.levels * real(0.5F / 255);
  const Real most = (precision.levels - real(1)) * real(0.5F);
  std::array<Ends<kChannels>, 2> halves;  // for each low bit
  std::array gain{real(0), real(0)};      // of an odd end over an even one
  for (int end = 0; end < 2; ++end) {
    for (std::size_t c = 0; c < kChannels; ++c) {
      const Real even = ends[end][c] * scale;
      const Real odd = even - real(0.5F);
      halves[0][end][c] = held(hn::Round(even), most);
      halves[1][end][c] = held(hn::Round(odd), most);
      gain[end] += (even - halves[0][end][c]) * (even - halves[0][end][c]) -
                   (odd - halves[1][end][c]) * (odd - halves[1][end][c]);
    }
    if constexpr (kChannels == 4)
      gain[end] += hn::IfThenElseZero(ends[end][3] > real(254.5F), real(100)) -
                   hn::IfThenElseZero(ends[end][3] < real(0.5F), real(100));
  }
  Ends<kChannels> result;
  for (int end = 0; end < 2; ++end) {
    const Mask is_odd = hn::IfThenElse(precision.shares_low_bit, gain[0] + gain[1], gain[end]) > real(0);
    for (std::size_t c = 0; c < kChannels; ++c)
      result[end][c] = hn::IfThenElse(is_odd, hn::MulAdd(halves[1][end][c], real(2), real(1)),
                                      halves[0][end][c] * real(2));
  }
  return result;
}

/// The indices of a block, a row to each number, as digits in base `steps + 1`.
using IndexRows = std::array<Real, 4>;

/// Adds each texel's nearest index to `rows`, and returns the sum of the squared errors that a decoder will
/// show. `ends` are rounded.
template <std::size_t kChannels, class Members>
HWY_INLINE Real choose_indices(const Texels<kChannels>& texels, const Members& members,
                               const Ends<kChannels>& ends, const Precision& precision, IndexRows& rows) {
  Point<kChannels> start;
  Point<kChannels> way;
  for (std::size_t c = 0; c < kChannels; ++c) {
    start[c] = hn::Floor(ends[0][c] * precision.widening);
    way[c] = hn::Floor(ends[1][c] * precision.widening) - start[c];
  }
  const Real offset = real(0) - dot(start, way);
  const Real scale = ratio(precision.steps, dot(way, way));
  const Real weight_step = real(64) / precision.steps;
  for (std::size_t c = 0; c < kChannels; ++c) start[c] += real(0.5F);
  Point<kChannels> step;
  for (std::size_t c = 0; c < kChannels; ++c) step[c] = way[c] * real(1 / 64.0F);
  Real error = real(0);
  for (int y = 0; y < 4; ++y) {
    Real row = real(0);
    for (int i = 4 * y + 3; i >= 4 * y; --i) {
      Real place = offset;
      for (std::size_t c = 0; c < kChannels; ++c) place = hn::MulAdd(texels[i][c], way[c], place);
      const Real index = held(hn::Round(place * scale), precision.steps);
      const Real weight = hn::Round(index * weight_step);
      Real squares = real(0);
      for (std::size_t c = 0; c < kChannels; ++c) {
        const Real miss = hn::Floor(hn::MulAdd(weight, step[c], start[c])) - texels[i][c];
        squares = hn::MulAdd(miss, miss, squares);
      }
      error += members.only(i, squares);
      row = hn::MulAdd(row, precision.steps + real(1), members.only(i, index));
    }
    rows[y] += row;
  }
  return error;
}

}  // namespace tilewright::bc7::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
