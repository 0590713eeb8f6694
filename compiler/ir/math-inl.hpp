// Vector arithmetic that gives the same bits on every Highway target: no fused multiply-add, no approximate
// instruction, and no operation whose answer for NaN or overflow depends on the instruction set.
// Included once per target.
#if defined(TILEWRIGHT_MATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_MATH_INL
#undef TILEWRIGHT_MATH_INL
#else
#define TILEWRIGHT_MATH_INL
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <limits>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// `number` in every lane of a vector like `like`.
template <class V, class Number>
HWY_INLINE V splat(V /*like*/, Number number) {
  return hn::Set(hn::DFromV<V>(), static_cast<hn::TFromV<V>>(number));
}

/// These return `b` when either is NaN, so a bound in second place also removes NaN. x86's own instructions
/// do just that.
inline constexpr bool kHasX86MinMax = HWY_ARCH_X86 != 0 && HWY_TARGET != HWY_SCALAR;
template <class V>
HWY_INLINE V lesser(V a, V b) {
  return kHasX86MinMax ? hn::Min(a, b) : hn::IfThenElse(hn::Lt(a, b), a, b);
}
template <class V>
HWY_INLINE V greater(V a, V b) {
  return kHasX86MinMax ? hn::Max(a, b) : hn::IfThenElse(hn::Gt(a, b), a, b);
}
template <class V>
HWY_INLINE V clamped(V x, double low, double high) {
  return lesser(greater(x, splat(x, low)), splat(x, high));
}
template <class V>
HWY_INLINE V saturated(V x) {
  return clamped(x, 0, 1);
}
template <class V>
HWY_INLINE V lerped(V a, V b, V t) {
  return a + (b - a) * t;
}
template <class V>
HWY_INLINE V eased(V t) {
  return t * t * (splat(t, 3) - splat(t, 2) * t);
}

/// first + x * (next + x * (...))
template <class V, class... Rest>
HWY_INLINE V polynomial(V x, double first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return splat(x, first);
  } else {
    return splat(x, first) + x * polynomial(x, rest...);
  }
}

/// Halves go away from zero.
template <class V>
HWY_INLINE V rounded(V x) {
  const V whole = hn::Trunc(x);
  const auto carry = hn::Ge(hn::Abs(x - whole), splat(x, 0.5));
  return hn::IfThenElse(carry, whole + hn::CopySign(splat(x, 1), x), whole);
}

/// sin(2 pi t) for t in -1/4..1/4, by its Taylor series; exactly 1 at the end and never above it.
template <class V>
HWY_INLINE V quarter_sine(V t) {
  const V angle = hn::Abs(t) * splat(t, 2 * std::numbers::pi);
  const V series =
      angle * polynomial(angle * angle, 1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800);
  const V one = splat(t, 1);
  return hn::CopySign(hn::IfThenElse(hn::Ge(hn::Abs(t), splat(t, 0.25)), one, lesser(one, series)), t);
}
template <class V>
HWY_INLINE V sine_of_turns(V turns) {
  const V rest = turns - rounded(turns);
  return quarter_sine(hn::CopySign(lesser(hn::Abs(rest), splat(rest, 0.5) - hn::Abs(rest)), rest));
}
template <class V>
HWY_INLINE V cosine_of_turns(V turns) {
  return quarter_sine(splat(turns, 0.25) - hn::Abs(turns - rounded(turns)));
}

/// atan2(y, x) / 2 pi, in -1/2..1/2; 0 at the origin. The polynomial is a Chebyshev fit, good to 3e-9.
template <class V>
HWY_INLINE V turns_of(V y, V x) {
  const V zero = splat(x, 0);
  const V across = hn::Abs(x);
  const V up = hn::Abs(y);
  const V ratio = saturated(lesser(across, up) / greater(across, up));
  V turns = ratio * polynomial(ratio * ratio, 0.15915494, -0.0530511756, 0.0318180526, -0.022596497,
                               0.0168996617, -0.0118679531, 0.00670641109, -0.00250370606, 0.000440267694);
  turns = hn::IfThenElse(hn::Gt(up, across), splat(x, 0.25) - turns, turns);
  turns = hn::IfThenElse(hn::Lt(x, zero), splat(x, 0.5) - turns, turns);
  return hn::IfThenElse(hn::Lt(y, zero), zero - turns, turns);
}

/// Doubles to floats, stopping at the largest float; NaN becomes the least.
template <class D, class V>
HWY_INLINE hn::Vec<D> narrowed(D d, V x) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  return hn::DemoteTo(d, clamped(x, -kLargest, kLargest));
}

/// Adding this to a double leaves a whole number in its low bits.
inline constexpr double kShift = 0x1p52;

/// Of max(base, 0) ^ exponent, within -200..200. It takes doubles because its error grows with the exponent.
template <class V>
HWY_INLINE V log2_of_power(V base, V exponent) {
  const hn::DFromV<V> d;
  const hn::RebindToUnsigned<decltype(d)> du;
  const V one = splat(base, 1);
  const auto bits = hn::BitCast(du, greater(base, splat(base, 0)));
  // Split into 2^e * m with m within a factor of sqrt(2) of 1.
  const auto biased = hn::ShiftRight<52>(bits + splat(bits, 0x3ff0000000000000 - 0x3fe6a09e667f3bcd));
  const V e =
      hn::BitCast(d, hn::Or(biased, hn::BitCast(du, splat(base, kShift)))) - splat(base, kShift + 1023);
  const V m = hn::BitCast(d, bits - hn::ShiftLeft<52>(biased) + hn::BitCast(du, one));
  const V s = (m - one) / (m + one);
  const V log_m = s * polynomial(s * s, 2, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11);
  const auto positive = hn::Gt(base, splat(base, 0));
  const V log2 = hn::IfThenElse(positive, e + log_m * splat(base, std::numbers::log2e), splat(base, -1e300));

  return hn::IfThenZeroElse(hn::Eq(base, one), clamped(exponent * log2, -200, 200));
}

/// For doubles in -200..200.
template <class V>
HWY_INLINE V two_to_the(V t) {
  const hn::DFromV<V> d;
  const hn::RebindToUnsigned<decltype(d)> du;
  const V shifted = t + splat(t, kShift + 1023);
  const V f = (t - (shifted - splat(t, kShift + 1023))) * splat(t, std::numbers::ln2);
  const V series = polynomial(f, 1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040);
  return series * hn::BitCast(d, hn::ShiftLeft<52>(hn::BitCast(du, shifted)));
}

/// The finaliser of SplitMix64.
template <class V>
HWY_INLINE V scrambled(V x) {
  x = hn::Xor(x, hn::ShiftRight<30>(x)) * splat(x, 0xbf58476d1ce4e5b9);
  x = hn::Xor(x, hn::ShiftRight<27>(x)) * splat(x, 0x94d049bb133111eb);
  return hn::Xor(x, hn::ShiftRight<31>(x));
}
/// One SplitMix64 step.
template <class V>
HWY_INLINE V hashed(V x) {
  return scrambled(x + splat(x, 0x9e3779b97f4a7c15));
}
template <int kBits, class V>
HWY_INLINE V rotated(V x) {
  return hn::Or(hn::ShiftLeft<kBits>(x), hn::ShiftRight<64 - kBits>(x));
}
/// The hash of lattice cell (i, j), given as 32-bit integers.
template <class VI, class V>
HWY_INLINE V cell_hashed(VI i, VI j, V seed) {
  const hn::DFromV<V> du;
  const hn::RebindToSigned<decltype(du)> di;
  const V column = rotated<17>(hn::BitCast(du, hn::PromoteTo(di, i)));
  const V row = rotated<43>(hn::BitCast(du, hn::PromoteTo(di, j)));
  return hashed(hn::Xor(seed, hn::Xor(column, row)));
}
/// A hash's top 24 bits as a float in 0..1.
template <class D, class V>
HWY_INLINE hn::Vec<D> unit_of(D d, V hash) {
  const auto top = hn::TruncateTo(hn::RebindToUnsigned<D>(), hn::ShiftRight<40>(hash));
  return hn::ConvertTo(d, hn::BitCast(hn::RebindToSigned<D>(), top)) / hn::Set(d, 16777215.0F);
}
/// Floats to 32-bit integers, towards zero, for any input.
template <class V>
HWY_INLINE auto integer_of(V x) {
  return hn::ConvertTo(hn::RebindToSigned<hn::DFromV<V>>(), clamped(x, -0x1p30, 0x1p30));
}

}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
