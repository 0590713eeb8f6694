// Runs a lane operation's body over a block. Included once per target.
#if defined(TILEWRIGHT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_LANES_INL
#undef TILEWRIGHT_LANES_INL
#else
#define TILEWRIGHT_LANES_INL
#endif

#include <utility>

#include "compiler/ir/lane_ops-inl.hpp"
#include "runtime/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {

template <class O>
constexpr bool kIsWide =
    O::kSpec.operands.find_first_of("ud") != std::string_view::npos ||
    O::kSpec.results.find_first_of("ud") != std::string_view::npos || requires { O::kWorksInDoubles; };

template <class T, class D>
HWY_INLINE auto load_lanes(D /*d*/, const Register& from, std::uint32_t group, std::uint32_t lane) {
  return hn::Load(hn::Rebind<T, D>(), from.group<T>(group) + lane);
}

/// For a result that varies both ways. Taking a row at a time leaves the loop little to do but the
/// arithmetic. Returns whether an operation that settles gave one value throughout.
template <class O, class... Operands>
HWY_INLINE bool run_rows(const ir::Attributes* attributes, float* results, Operands... in) {
  constexpr std::uint32_t kVectors = kBlockWidth / kLanes;
  const Floats d;
  const Ints di;
  auto in_any = hn::Zero(di);
  auto in_all = hn::Set(di, -1);
  for (std::uint32_t row = kBlockPixels; row > 0;) {
    row -= kBlockWidth;
    std::array<FloatVector, kVectors> found;
    for (std::uint32_t i = 0; i < kVectors; ++i) {
      const std::uint32_t x = i * kLanes;
      found[i] =
          ops::apply<O>(d, attributes, hn::Load(d, in.group(row) + (x & kGroup & in.varies) + x % kGroup)...);
    }
    for (std::uint32_t i = 0; i < kVectors; ++i) {
      hn::Store(found[i], d, results + row + i * kLanes);
      in_any = hn::Or(in_any, hn::BitCast(di, found[i]));
      in_all = hn::And(in_all, hn::BitCast(di, found[i]));
    }
  }
  const auto first = hn::Set(di, hn::GetLane(in_any));
  return O::kSpec.settles && hn::AllTrue(di, hn::And(hn::Eq(in_any, first), hn::Eq(in_all, first)));
}

template <class O, std::size_t... kIndex>
HWY_INLINE void run_body(const Instruction& instruction, const PixelBlock& block,
                         std::index_sequence<kIndex...> /*operands*/) {
  using D = std::conditional_t<kIsWide<O>, HalfFloats, Floats>;
  using Result = ops::Lane<O::kSpec.results[0]>;
  const std::array<Register, sizeof...(kIndex)> in{block.registers[instruction.in[kIndex]]...};
  const ir::Attributes* attributes = instruction.attributes;
  Register& out = block.registers[instruction.out[0]];
  out.varies = (in[kIndex].varies | ...);
  auto* results = static_cast<Result*>(out.data);
  if constexpr (!kIsWide<O> && kLanes >= 8) {
    if (out.varies == kVaries) {
      if (run_rows<O>(attributes, results, in[kIndex]...)) out.varies = kUniform;
      return;
    }
  }
  for_each_vector<hn::MaxLanes(D())>(out.varies, [&](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
    const auto result = ops::apply<O>(
        D(), attributes, load_lanes<ops::Lane<O::kSpec.operands[kIndex]>>(D(), in[kIndex], group, lane)...);
    hn::Store(result, hn::Rebind<Result, D>(), results + group + lane);
  });
  if constexpr (O::kSpec.settles) settle(out);
}

template <class O>
void run_lanes(const Instruction& instruction, const PixelBlock& block) {
  run_body<O>(instruction, block, std::make_index_sequence<O::kSpec.operands.size()>());
}

}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
