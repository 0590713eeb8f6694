// Loops over a block's registers, shared by the kernels. Included once per target.
#if defined(TILEWRIGHT_BLOCK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_BLOCK_INL
#undef TILEWRIGHT_BLOCK_INL
#else
#define TILEWRIGHT_BLOCK_INL
#endif

#include "compiler/ir/math-inl.hpp"
#include "runtime/kernels/kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {

using Floats = hn::CappedTag<float, kGroup>;
using Ints = hn::RebindToSigned<Floats>;
using Hashes = hn::CappedTag<std::uint64_t, kGroup / 2>;
using Doubles = hn::Rebind<double, Hashes>;
/// As many floats or integers as there are 64-bit lanes.
using HalfFloats = hn::Rebind<float, Hashes>;
using HalfInts = hn::Rebind<std::int32_t, Hashes>;
using FloatVector = hn::Vec<Floats>;
inline constexpr std::uint32_t kLanes = hn::MaxLanes(Floats());
inline constexpr std::uint32_t kWideLanes = hn::MaxLanes(Hashes());

/// `first`, `first` + 1 and so on. Highway's `Iota` goes through memory unless its start is a constant.
template <class D, class Number>
HWY_INLINE hn::Vec<D> counting(D d, Number first) {
  return hn::Iota(d, 0) + hn::Set(d, static_cast<hn::TFromD<D>>(first));
}

/// Towards zero, for floats that an integer holds. On x86 `ConvertTo` spends five more instructions on the
/// others.
HWY_INLINE hn::Vec<Ints> truncated(FloatVector x) {
#if HWY_TARGET == HWY_AVX2
  return {_mm256_cvttps_epi32(x.raw)};
#else
  return hn::ConvertTo(Ints(), x);
#endif
}

/// Calls `body(group, lane)` for each vector of the groups that `varies` stores. Going from the last to the
/// first lets a result overwrite an operand that varies less than it does.
template <std::uint32_t kStep, class Body>
HWY_INLINE void for_each_vector(std::uint32_t varies, Body body) {
  const std::uint32_t groups = varies & ~(kGroup - 1);
  for (std::uint32_t group = groups;; group = (group - 1) & groups) {
    for (std::uint32_t lane = 0; lane < kGroup; lane += kStep) body(group, lane);
    if (group == 0) return;
  }
}

/// For each lane, four floats in a row from `table + places[lane]`; each result has one of the four. Loading
/// them together and transposing is quicker than a gather, or than a permute across the halves of a vector.
template <class D>
HWY_INLINE std::array<hn::Vec<D>, 4> load_fours(D d, const float* table, const std::int32_t* places) {
#if HWY_TARGET == HWY_SCALAR
  const float* from = table + places[0];
  return {hn::Set(d, from[0]), hn::Set(d, from[1]), hn::Set(d, from[2]), hn::Set(d, from[3])};
#else
  const auto load = [table](auto self, auto tag, const std::int32_t* from) HWY_ATTR {
    constexpr std::size_t kCount = hn::MaxLanes(decltype(tag)());
    if constexpr (kCount == 4) {
      return hn::LoadU(tag, table + *from);
    } else {
      const hn::Half<decltype(tag)> half;
      return hn::Combine(tag, self(self, half, from + kCount / 2), self(self, half, from));
    }
  };
  const std::array rows{load(load, d, places), load(load, d, places + 1), load(load, d, places + 2),
                        load(load, d, places + 3)};
  const hn::Repartition<std::uint64_t, D> pairs;
  const auto low_01 = hn::BitCast(pairs, hn::InterleaveLower(d, rows[0], rows[1]));
  const auto low_23 = hn::BitCast(pairs, hn::InterleaveLower(d, rows[2], rows[3]));
  const auto high_01 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows[0], rows[1]));
  const auto high_23 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows[2], rows[3]));
  return {hn::BitCast(d, hn::InterleaveLower(pairs, low_01, low_23)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, low_01, low_23)),
          hn::BitCast(d, hn::InterleaveLower(pairs, high_01, high_23)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, high_01, high_23))};
#endif
}

/// Marks a 32-bit register as uniform if it is. Its two ends usually tell at once that it is not.
HWY_INLINE void settle(Register& value) {
  if (value.varies == kUniform) return;
  const Ints d;
  const auto first = hn::Set(d, hn::GetLane(hn::Load(d, value.group<std::int32_t>(0))));
  if (!hn::AllTrue(d, hn::Eq(first, hn::Load(d, value.group<std::int32_t>(kBlockPixels - kGroup))))) return;
  auto differences = hn::Zero(d);
  for_each_vector<kLanes>(value.varies, [&](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
    differences = hn::Or(differences, hn::Xor(first, hn::Load(d, value.group<std::int32_t>(group) + lane)));
  });
  if (hn::AllTrue(d, hn::Eq(differences, hn::Zero(d)))) value.varies = kUniform;
}

/// For 32-bit registers.
HWY_INLINE void copy(Register from, Register& to) {
  to.varies = from.varies;
  for_each_vector<kLanes>(from.varies, [from, to](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
    hn::Store(hn::Load(Floats(), from.group(group) + lane), Floats(), to.group(group) + lane);
  });
}

/// Sets every pixel of an F32 register.
HWY_INLINE void fill(Register& value, float number) {
  value.varies = kUniform;
  for (std::uint32_t lane = 0; lane < kGroup; lane += kLanes) {
    hn::Store(hn::Set(Floats(), number), Floats(), value.group(0) + lane);
  }
}

}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
