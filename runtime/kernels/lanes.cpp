// The kernels of the lane operations, alone and in pairs.
#include <utility>

#include "runtime/kernels/kernel.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/lanes.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

/// Under a uniform mask the other side may have been skipped, so it must not be read.
void select(const Instruction& instruction, const PixelBlock& block) {
  const Register& mask = block.registers[instruction.in[0]];
  if (mask.varies != kUniform) return run_lanes<ops::Select>(instruction, block);
  const auto take = [&](std::size_t side) HWY_ATTR {
    if (instruction.in[side] == instruction.out[0]) return;
    Register& chosen = block.registers[instruction.in[side]];
    Register& out = block.registers[instruction.out[0]];
    if (!instruction.is_last_use[side]) return copy(chosen, out);
    std::swap(chosen.data, out.data);
    out.varies = chosen.varies;
  };
  if (*mask.group<std::uint8_t>(0) != 0) return take(1);
  take(2);
}

/// A bevel's profile is 0 or 1 nearly everywhere, and stays so. The rest takes two passes, since a processor
/// overlaps few chains of instructions as long as both together.
void raise(const Instruction& instruction, const PixelBlock& block) {
  const HalfFloats d;
  const Register bases = block.registers[instruction.in[0]];
  const Register exponents = block.registers[instruction.in[1]];
  Register& out = block.registers[instruction.out[0]];
  out.varies = bases.varies | exponents.varies;
  float* results = out.group(0);
  HWY_ALIGN std::array<double, kBlockPixels> logarithms;
  std::array<std::uint32_t, kBlockPixels / kWideLanes> pixels;
  std::size_t count = 0;
  for_each_vector<kWideLanes>(out.varies, [&](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
    const auto base = hn::Load(d, bases.group(group) + lane);
    const auto exponent = hn::Load(d, exponents.group(group) + lane);
    const auto one = hn::Eq(base, hn::Set(d, 1));
    const auto zero = hn::And(hn::Eq(base, hn::Zero(d)), hn::Gt(exponent, hn::Zero(d)));
    if (hn::AllTrue(d, hn::Or(one, zero)))
      return hn::Store(hn::IfThenElseZero(one, base), d, results + group + lane);
    hn::Store(log2_of_power(hn::PromoteTo(Doubles(), base), hn::PromoteTo(Doubles(), exponent)), Doubles(),
              &logarithms[count * kWideLanes]);
    pixels[count++] = group + lane;
  });
  for (std::size_t i = 0; i < count; ++i)
    hn::Store(narrowed(d, two_to_the(hn::Load(Doubles(), &logarithms[i * kWideLanes]))), d,
              results + pixels[i]);
}

template <class O>
constexpr Kernel kernel_of() {
  if constexpr (std::is_same_v<O, ops::Select>) {
    return select;
  } else if constexpr (std::is_same_v<O, ops::Pow>) {
    return raise;
  } else {
    return run_lanes<O>;
  }
}

Kernel find_lane_kernel(ir::Op op) {
#define TILEWRIGHT_LANE_KERNEL(name) \
  case ir::Op::name: return kernel_of<ops::name>();
  switch (op) {
    TILEWRIGHT_LANE_OPS(TILEWRIGHT_LANE_KERNEL)
    default: return nullptr;
  }
}

/// `Outer` with the result of `Inner` for its operand `kPlace`. It takes the operands of `Inner` first.
template <class Inner, class Outer, std::size_t kPlace>
struct Fused {
  static constexpr std::size_t kInner = Inner::kSpec.operands.size();
  static constexpr std::size_t kOuter = Outer::kSpec.operands.size();
  static constexpr ir::OpSpec kSpec{
      .operands = {"ffff", kInner + kOuter - 1}, .results = "f", .settles = Outer::kSpec.settles};

  template <std::size_t... kFirst, std::size_t... kSecond>
  HWY_INLINE static FloatVector both(const std::array<FloatVector, kInner + kOuter>& in,
                                     std::index_sequence<kFirst...> /*inner*/,
                                     std::index_sequence<kSecond...> /*outer*/) {
    const FloatVector inner = Inner::apply(Floats(), in[kFirst]...);
    return Outer::apply(Floats(),
                        (kSecond == kPlace ? inner : in[kInner + kSecond - (kSecond > kPlace ? 1 : 0)])...);
  }

  HWY_INLINE static FloatVector apply(Floats d, auto... operands) {
    return both({operands..., hn::Zero(d)}, std::make_index_sequence<kInner>(),
                std::make_index_sequence<kOuter>());
  }
};

template <class Inner>
Kernel fused_with(ir::Op outer, std::size_t place) {
  using enum ir::Op;
  if (place == 1 && outer == Subtract) return run_lanes<Fused<Inner, ops::Subtract, 1>>;
  if (place == 1 && outer == Lerp) return run_lanes<Fused<Inner, ops::Lerp, 1>>;
  if (place != 0 && !spec_of(outer).commutes) return nullptr;
  switch (outer) {
    case Add: return run_lanes<Fused<Inner, ops::Add, 0>>;
    case Subtract: return run_lanes<Fused<Inner, ops::Subtract, 0>>;
    case Multiply: return run_lanes<Fused<Inner, ops::Multiply, 0>>;
    case Quotient: return run_lanes<Fused<Inner, ops::Quotient, 0>>;
    case Min: return run_lanes<Fused<Inner, ops::Min, 0>>;
    case Max: return run_lanes<Fused<Inner, ops::Max, 0>>;
    case Abs: return run_lanes<Fused<Inner, ops::Abs, 0>>;
    case Saturate: return run_lanes<Fused<Inner, ops::Saturate, 0>>;
    default: return nullptr;
  }
}

/// Scalar code fuses nothing, so the tests that compare targets hold the pairs to it.
Kernel find_fused_kernel([[maybe_unused]] ir::Op inner, [[maybe_unused]] ir::Op outer,
                         [[maybe_unused]] std::size_t place) {
  if constexpr (kLanes > 1) {
    if (inner == ir::Op::Add) return fused_with<ops::Add>(outer, place);
    if (inner == ir::Op::Subtract) return fused_with<ops::Subtract>(outer, place);
    if (inner == ir::Op::Multiply) return fused_with<ops::Multiply>(outer, place);
    if (inner == ir::Op::Abs) return fused_with<ops::Abs>(outer, place);
  }
  return nullptr;
}

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {
Kernel lane_kernel(ir::Op op) { return TILEWRIGHT_DISPATCH(find_lane_kernel)(op); }
Kernel fused_kernel(ir::Op inner, ir::Op outer, std::size_t place) {
  return TILEWRIGHT_DISPATCH(find_fused_kernel)(inner, outer, place);
}
}  // namespace tilewright
#endif
