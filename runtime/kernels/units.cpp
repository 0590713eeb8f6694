// Kernels that go from pixels to the list of their units, and back. `runtime/tape/per_unit.hpp` places them.
#include <algorithm>

#include "runtime/kernels/kernel.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/units.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/units-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

void spread_ids(const Seeds& ids, Register& out) {
  out.varies = ids.values.is_list() ? ids.unit.varies : ids.values.varies;
  for_each_vector<kGroup>(out.varies, [ids, to = out](std::uint32_t group, std::uint32_t /*lane*/) HWY_ATTR {
    for (std::uint32_t lane = 0; lane < kGroup; ++lane)
      to.group<std::uint64_t>(group)[lane] = ids.at(group, lane);
  });
}

void units(const Instruction& instruction, const PixelBlock& block) {
  const Register i = block.registers[instruction.in[0]];
  const Register j = block.registers[instruction.in[1]];
  const Seeds seeds = Seeds::of(instruction, block, 2);
  const auto out = [&](std::size_t result) -> Register& { return block.registers[instruction.out[result]]; };
  const UnitList list{out(1).group<std::int32_t>(0), out(2).group<std::int32_t>(0),
                      out(3).group<std::uint64_t>(0)};
  const bool is_one = (i.varies | j.varies | seeds.values.varies) == kUniform;
  const std::uint32_t count = is_one ? 0 : list_units(i, j, seeds, kGroup, out(0), list);
  if (count == 0) {
    // There is nothing to gain by a list, so each pixel stands for itself.
    copy(i, out(1));
    copy(j, out(2));
    return spread_ids(seeds, out(3));
  }
  std::fill(list.first + count, list.first + kGroup, list.first[0]);
  std::fill(list.second + count, list.second + kGroup, list.second[0]);
  std::fill(list.seeds + count, list.seeds + kGroup, list.seeds[0]);
  out(1).varies = out(2).varies = out(3).varies = count - 1;
}

void spread(const Instruction& instruction, const PixelBlock& block) {
  const Register values = block.registers[instruction.in[0]];
  const Register unit = block.registers[instruction.in[1]];
  Register& out = block.registers[instruction.out[0]];
  if (!values.is_list()) return copy(values, out);
  out.varies = unit.varies;
  for_each_vector<kLanes>(
      out.varies, [values, unit, to = out](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
        hn::Store(looked_up(values.group<std::int32_t>(0), values.varies, words_at(unit, group + lane)),
                  Ints(), to.group<std::int32_t>(group) + lane);
      });
}

void spread_wide(const Instruction& instruction, const PixelBlock& block) {
  spread_ids(Seeds::of(instruction, block, 0), block.registers[instruction.out[0]]);
}

Kernel find_unit_kernel(ir::Op op) {
  switch (op) {
    case ir::Op::Units: return units;
    case ir::Op::Spread: return spread;
    case ir::Op::SpreadIds: return spread_wide;
    default: return nullptr;
  }
}

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {
Kernel unit_kernel(ir::Op op) { return TILEWRIGHT_DISPATCH(find_unit_kernel)(op); }
}  // namespace tilewright
#endif
