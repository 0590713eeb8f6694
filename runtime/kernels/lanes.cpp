// Runs each lane operation's body over a block.
#include <cstring>
#include <utility>

#include "runtime/kernels/kernel.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/lanes.cpp"
#include <hwy/foreach_target.h>

#include "compiler/ir/lane_ops-inl.hpp"
#include "runtime/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

template <class O>
constexpr bool kIsWide =
    O::kSpec.operands.find_first_of("ud") != std::string_view::npos ||
    O::kSpec.results.find_first_of("ud") != std::string_view::npos || requires { O::kWorksInDoubles; };

template <class T, class D>
HWY_INLINE auto load_lanes(D /*d*/, const Register& from, std::uint32_t group, std::uint32_t lane) {
  return hn::Load(hn::Rebind<T, D>(), from.group<T>(group) + lane);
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
  for_each_vector<hn::MaxLanes(D())>(out.varies, [&](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
    const auto result = ops::apply<O>(
        D(), attributes, load_lanes<ops::Lane<O::kSpec.operands[kIndex]>>(D(), in[kIndex], group, lane)...);
    hn::Store(result, hn::Rebind<Result, D>(), results + group + lane);
  });
  if constexpr (O::kSpec.settles) settle(out);
}

/// Ids are mostly those of bricks or cells, so a group of pixels has the ones of the group below it, and then
/// takes that one's hashes too.
template <class O, std::size_t... kIndex>
HWY_INLINE void run_reusing(const Instruction& instruction, const PixelBlock& block,
                            std::index_sequence<kIndex...> /*operands*/) {
  using Result = ops::Lane<O::kSpec.results[0]>;
  const hn::Rebind<std::uint32_t, Floats> words;
  const std::array<Register, sizeof...(kIndex)> in{block.registers[instruction.in[kIndex]]...};
  // All is compared first, since the result may overwrite an operand.
  std::uint32_t repeats = 0;
  for (std::uint32_t group = 0; group < kBlockPixels - kBlockWidth; group += kGroup) {
    auto differences = hn::Zero(words);
    const auto compare = [&]<class T>(const T* own, const T* below) HWY_ATTR {
      for (std::size_t at = 0; own != below && at < kGroup * sizeof(T) / 4; at += kLanes) {
        differences =
            hn::Or(differences, hn::Xor(hn::Load(words, reinterpret_cast<const std::uint32_t*>(own) + at),
                                        hn::Load(words, reinterpret_cast<const std::uint32_t*>(below) + at)));
      }
    };
    (compare(in[kIndex].template group<ops::Lane<O::kSpec.operands[kIndex]>>(group),
             in[kIndex].template group<ops::Lane<O::kSpec.operands[kIndex]>>(group + kBlockWidth)),
     ...);
    repeats |= (hn::AllTrue(words, hn::Eq(differences, hn::Zero(words))) ? 1U : 0U) << (group / kGroup);
  }
  Register& out = block.registers[instruction.out[0]];
  out.varies = kVaries;
  auto* results = static_cast<Result*>(out.data);
  const hn::Rebind<Result, HalfFloats> tag;
  for (std::uint32_t group = kBlockPixels; group > 0;) {
    group -= kGroup;
    if ((repeats >> (group / kGroup) & 1U) != 0) {
      std::memcpy(results + group, results + group + kBlockWidth, kGroup * sizeof(Result));
      continue;
    }
    for (std::uint32_t lane = 0; lane < kGroup; lane += kWideLanes) {
      hn::Store(ops::apply<O>(HalfFloats(), instruction.attributes,
                              load_lanes<ops::Lane<O::kSpec.operands[kIndex]>>(HalfFloats(), in[kIndex],
                                                                               group, lane)...),
                tag, results + group + lane);
    }
  }
}

template <class O>
void run(const Instruction& instruction, const PixelBlock& block) {
  if constexpr (std::is_same_v<O, ops::Hash> || std::is_same_v<O, ops::CellHash>) {
    std::uint32_t varies = kUniform;
    for (std::size_t i = 0; i < O::kSpec.operands.size(); ++i)
      varies |= block.registers[instruction.in[i]].varies;
    if (varies == kVaries)
      return run_reusing<O>(instruction, block, std::make_index_sequence<O::kSpec.operands.size()>());
  }
  run_body<O>(instruction, block, std::make_index_sequence<O::kSpec.operands.size()>());
}

/// Under a uniform mask the other side may have been skipped, so it must not be read.
template <>
void run<ops::Select>(const Instruction& instruction, const PixelBlock& block) {
  const Register mask = block.registers[instruction.in[0]];
  if (mask.varies != kUniform) {
    run_body<ops::Select>(instruction, block, std::make_index_sequence<3>());
    return;
  }
  const Register chosen = block.registers[instruction.in[*mask.group<std::uint8_t>(0) != 0 ? 1 : 2]];
  Register& out = block.registers[instruction.out[0]];
  if (out.data == chosen.data) return;
  out.varies = chosen.varies;
  for_each_vector<kLanes>(out.varies, [chosen, to = out](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
    hn::Store(hn::Load(Floats(), chosen.group(group) + lane), Floats(), to.group(group) + lane);
  });
}

Kernel find_lane_kernel(ir::Op op) {
#define TILEWRIGHT_LANE_KERNEL(name) \
  case ir::Op::name: return run<ops::name>;
  switch (op) {
    TILEWRIGHT_LANE_OPS(TILEWRIGHT_LANE_KERNEL)
    default: return nullptr;
  }
}

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {
Kernel lane_kernel(ir::Op op) { return TILEWRIGHT_DISPATCH(find_lane_kernel)(op); }
}  // namespace tilewright
#endif
