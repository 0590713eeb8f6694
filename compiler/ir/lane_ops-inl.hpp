// The lane operations. One definition serves the verifier, the printer, the constant folder and the
// evaluator. `apply` gets a tag for F32 lanes, then its attributes if it takes any, then its
// operands. A Mask travels as an F32 vector with all bits of a lane set or clear. Included once per target.
#if defined(TILEWRIGHT_LANE_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_LANE_OPS_INL
#undef TILEWRIGHT_LANE_OPS_INL
#else
#define TILEWRIGHT_LANE_OPS_INL
#endif

#include <span>
#include <type_traits>

#include "compiler/ir/attributes.hpp"
#include "compiler/ir/math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE::ops {

using ir::OpSpec;

/// The C++ type of a lane whose IR type is spelt `kLetter`.
template <char kLetter>
using Lane =
    std::conditional_t<kLetter == 'u', std::uint64_t, std::conditional_t<kLetter == 'd', double, float>>;

template <class O, class D, class... V>
HWY_INLINE auto apply(D d, const ir::Attributes* attributes, V... operands) {
  if constexpr (O::kSpec.attributes == 0) {
    return O::apply(d, operands...);
  } else {
    return O::apply(d, *std::get_if<O::kSpec.attributes>(&attributes->value), operands...);
  }
}

struct Add {
  static constexpr OpSpec kSpec{.name = "add", .operands = "ff", .results = "f", .commutes = true};
  HWY_INLINE static auto apply(auto /*d*/, auto a, auto b) { return a + b; }
};
struct Subtract {
  static constexpr OpSpec kSpec{.name = "sub", .operands = "ff", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto a, auto b) { return a - b; }
};
struct Multiply {
  static constexpr OpSpec kSpec{.name = "mul", .operands = "ff", .results = "f", .commutes = true};
  HWY_INLINE static auto apply(auto /*d*/, auto a, auto b) { return a * b; }
};
/// Recipes divide by fields that cross zero; those pixels read 0.
struct Divide {
  static constexpr OpSpec kSpec{.name = "div", .operands = "ff", .results = "f"};
  HWY_INLINE static auto apply(auto d, auto a, auto b) {
    return hn::IfThenZeroElse(hn::Le(hn::Abs(b), hn::Set(d, 1e-6F)), a / b);
  }
};
/// IEEE division.
struct Quotient {
  static constexpr OpSpec kSpec{.name = "quotient", .operands = "ff", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto a, auto b) { return a / b; }
};
struct Min {
  static constexpr OpSpec kSpec{.name = "min", .operands = "ff", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto a, auto b) { return lesser(a, b); }
};
struct Max {
  static constexpr OpSpec kSpec{.name = "max", .operands = "ff", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto a, auto b) { return greater(a, b); }
};
struct Abs {
  static constexpr OpSpec kSpec{.name = "abs", .operands = "f", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto x) { return hn::Abs(x); }
};
struct Floor {
  static constexpr OpSpec kSpec{.name = "floor", .operands = "f", .results = "f", .settles = true};
  HWY_INLINE static auto apply(auto /*d*/, auto x) { return hn::Floor(x); }
};
struct Round {
  static constexpr OpSpec kSpec{.name = "round", .operands = "f", .results = "f", .settles = true};
  HWY_INLINE static auto apply(auto /*d*/, auto x) { return rounded(x); }
};
struct Fract {
  static constexpr OpSpec kSpec{.name = "fract", .operands = "f", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto x) { return x - hn::Floor(x); }
};
/// Of max(x, 0).
struct Sqrt {
  static constexpr OpSpec kSpec{.name = "sqrt", .operands = "f", .results = "f"};
  HWY_INLINE static auto apply(auto d, auto x) { return hn::Sqrt(greater(x, hn::Zero(d))); }
};
/// Clamps to 0..1; NaN becomes 0.
struct Saturate {
  static constexpr OpSpec kSpec{.name = "sat", .operands = "f", .results = "f", .settles = true};
  HWY_INLINE static auto apply(auto /*d*/, auto x) { return saturated(x); }
};
struct Lerp {
  static constexpr OpSpec kSpec{.name = "lerp", .operands = "fff", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto a, auto b, auto t) { return lerped(a, b, t); }
};
struct Ease {
  static constexpr OpSpec kSpec{.name = "ease", .operands = "f", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto t) { return eased(t); }
};
/// Angles are in turns.
struct Sin {
  static constexpr OpSpec kSpec{.name = "sin", .operands = "f", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto turns) { return sine_of_turns(turns); }
};
struct Cos {
  static constexpr OpSpec kSpec{.name = "cos", .operands = "f", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto turns) { return cosine_of_turns(turns); }
};
struct Atan2 {
  static constexpr OpSpec kSpec{.name = "atan2", .operands = "ff", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto y, auto x) { return turns_of(y, x); }
};
struct Pow {
  static constexpr OpSpec kSpec{.name = "pow", .operands = "ff", .results = "f"};
  static constexpr bool kWorksInDoubles = true;
  template <class D, class V>
  HWY_INLINE static V apply(D d, V base, V exponent) {
    const hn::Rebind<double, D> wide;
    return narrowed(d, two_to_the(log2_of_power(hn::PromoteTo(wide, base), hn::PromoteTo(wide, exponent))));
  }
};
/// Linear light to the sRGB curve. The polynomial, in the fourth root, is a Chebyshev fit good to 5e-7.
struct SrgbEncode {
  static constexpr OpSpec kSpec{.name = "srgb", .operands = "f", .results = "f"};
  HWY_INLINE static auto apply(auto d, auto linear) {
    const auto x = saturated(linear);
    const auto curve = polynomial(hn::Sqrt(hn::Sqrt(x)), -0.0585816804, 0.125506082, 1.4502421, -1.12084929,
                                  1.14651502, -0.833786523, 0.358946374, -0.0679922621);
    return hn::IfThenElse(hn::Le(x, hn::Set(d, 0.0031308F)), x * hn::Set(d, 12.92F), curve);
  }
};

struct Less {
  static constexpr OpSpec kSpec{.name = "lt", .operands = "ff", .results = "m", .settles = true};
  HWY_INLINE static auto apply(auto d, auto a, auto b) { return hn::VecFromMask(d, hn::Lt(a, b)); }
};
struct LessEqual {
  static constexpr OpSpec kSpec{.name = "le", .operands = "ff", .results = "m", .settles = true};
  HWY_INLINE static auto apply(auto d, auto a, auto b) { return hn::VecFromMask(d, hn::Le(a, b)); }
};
struct Equal {
  static constexpr OpSpec kSpec{
      .name = "eq", .operands = "ff", .results = "m", .settles = true, .commutes = true};
  HWY_INLINE static auto apply(auto d, auto a, auto b) { return hn::VecFromMask(d, hn::Eq(a, b)); }
};
/// Lazy: a block whose mask is all one way skips the work that only the other side needs.
struct Select {
  static constexpr OpSpec kSpec{.name = "select", .operands = "mff", .results = "f"};
  HWY_INLINE static auto apply(auto /*d*/, auto mask, auto yes, auto no) {
    return hn::Or(hn::And(mask, yes), hn::AndNot(mask, no));
  }
};

// Doubles, for the edge tests that floats would put on the wrong side.
struct Widen {
  static constexpr OpSpec kSpec{.name = "widen", .operands = "f", .results = "d"};
  template <class D, class V>
  HWY_INLINE static auto apply(D /*d*/, V x) {
    return hn::PromoteTo(hn::Rebind<double, D>(), x);
  }
};
struct Narrow {
  static constexpr OpSpec kSpec{.name = "narrow", .operands = "d", .results = "f"};
  HWY_INLINE static auto apply(auto d, auto x) { return narrowed(d, x); }
};
struct Add64 : Add {
  static constexpr OpSpec kSpec{.name = "add", .operands = "dd", .results = "d", .commutes = true};
};
struct Multiply64 : Multiply {
  static constexpr OpSpec kSpec{.name = "mul", .operands = "dd", .results = "d", .commutes = true};
};
struct Quotient64 : Quotient {
  static constexpr OpSpec kSpec{.name = "quotient", .operands = "dd", .results = "d"};
};
struct Floor64 : Floor {
  static constexpr OpSpec kSpec{.name = "floor", .operands = "d", .results = "d"};
};

struct Xor {
  static constexpr OpSpec kSpec{.name = "xor", .operands = "uu", .results = "u", .commutes = true};
  HWY_INLINE static auto apply(auto /*d*/, auto a, auto b) { return hn::Xor(a, b); }
};
struct Hash {
  static constexpr OpSpec kSpec{.name = "hash", .operands = "u", .results = "u"};
  HWY_INLINE static auto apply(auto /*d*/, auto x) { return hashed(x); }
};

struct RotateLeft {
  static constexpr OpSpec kSpec{
      .name = "rotl", .operands = "u", .results = "u", .attributes = ir::takes<ir::Rotation>()};
  HWY_INLINE static auto apply(auto /*d*/, ir::Rotation rotation, auto x) {
    const int bits = rotation.bits;
    return hn::Or(hn::ShiftLeftSame(x, bits), hn::ShiftRightSame(x, 64 - bits));
  }
};
struct Unit {
  static constexpr OpSpec kSpec{.name = "unit", .operands = "u", .results = "f"};
  HWY_INLINE static auto apply(auto d, auto hash) { return unit_of(d, hash); }
};
struct CellHash {
  static constexpr OpSpec kSpec{.name = "cell_hash", .operands = "ffu", .results = "u", .makes_ids = true};
  HWY_INLINE static auto apply(auto /*d*/, auto i, auto j, auto seed) {
    return cell_hashed(integer_of(i), integer_of(j), seed);
  }
};
/// A float's bit pattern, with one pattern for both zeros and every NaN.
struct Bits {
  static constexpr OpSpec kSpec{.name = "bits", .operands = "f", .results = "u", .makes_ids = true};
  template <class D, class V>
  HWY_INLINE static auto apply(D d, V x) {
    const V canonical = hn::IfThenElseZero(hn::Gt(hn::Abs(x), hn::Zero(d)), x);
    return hn::PromoteTo(hn::Rebind<std::uint64_t, D>(), hn::BitCast(hn::RebindToUnsigned<D>(), canonical));
  }
};

/// The index of the first closest of the table's values, taken as points of four coordinates.
struct Nearest {
  static constexpr OpSpec kSpec{.name = "nearest",
                                .operands = "ffff",
                                .results = "f",
                                .attributes = ir::takes<ir::Table>(),
                                .settles = true};
  template <class D, class V>
  HWY_INLINE static V apply(D d, const ir::Table& table, V x, V y, V z, V w) {
    const std::span<const double> points = table.values;
    V least = hn::Set(d, std::numeric_limits<float>::max());
    V best = hn::Zero(d);
    for (std::size_t i = 0; i < points.size() / 4; ++i) {
      const V dx = x - splat(x, points[4 * i]);
      const V dy = y - splat(x, points[4 * i + 1]);
      const V dz = z - splat(x, points[4 * i + 2]);
      const V dw = w - splat(x, points[4 * i + 3]);
      const V distance = dx * dx + dy * dy + dz * dz + dw * dw;
      best = hn::IfThenElse(hn::Lt(distance, least), splat(x, i), best);
      least = lesser(distance, least);
    }
    return best;
  }
};
/// The value at an index, which is clamped to the table.
struct Lookup {
  static constexpr OpSpec kSpec{
      .name = "lookup", .operands = "f", .results = "f", .attributes = ir::takes<ir::Table>()};
  static constexpr bool kWorksInDoubles = true;
  template <class D, class V>
  HWY_INLINE static V apply(D d, const ir::Table& entries, V index) {
    const std::span<const double> table = entries.values;
    const auto at = integer_of(clamped(index, 0, static_cast<double>(table.size() - 1)));
    const auto wide_at = hn::PromoteTo(hn::Rebind<std::int64_t, D>(), at);
    return narrowed(d, hn::GatherIndex(hn::Rebind<double, D>(), table.data(), wide_at));
  }
};

}  // namespace tilewright::HWY_NAMESPACE::ops
HWY_AFTER_NAMESPACE();

#endif
