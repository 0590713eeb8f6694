#include <algorithm>

#include "runtime/tape/tape.hpp"

namespace tilewright {
namespace {

/// A cache line before each register staggers them over the cache's sets, and lets kernels read lane -1.
constexpr std::size_t kPadding = 64;

std::size_t bytes_of(const Tape::Slot& slot) {
  return kPadding + std::size_t{slot.constant ? kGroup : kBlockPixels} * (slot.wide ? 8 : 4);
}

/// A table pays if it has fewer points than there are pixels to read it, and stays in the cache.
std::int64_t points_worth_keeping(const Tape& tape, std::int64_t pixels) {
  constexpr std::int64_t kInOne = 1 << 17;
  constexpr std::int64_t kInAll = 1 << 22;
  return std::min({pixels / 2, kInOne, kInAll / std::max(tape.memos, 1U)});
}

}  // namespace

Machine::Machine(const Tape& tape, std::int64_t pixels)
    : tape_(tape), memos_(tape.memos), memo_points_(points_worth_keeping(tape, pixels)) {
  std::size_t total = 0;
  for (const Tape::Slot& slot : tape.registers) total += bytes_of(slot);
  memory_ = Buffer(total);
  std::uint8_t* next = memory_.data();
  for (const Tape::Slot& slot : tape.registers) {
    const Register& added = registers_.emplace_back(Register{next + kPadding});
    if (slot.constant && slot.wide) std::fill_n(added.group<std::uint64_t>(0), kGroup, slot.bits);
    if (slot.constant && !slot.wide) std::fill_n(added.group<std::uint32_t>(0), kGroup, slot.bits);
    next += bytes_of(slot);
  }
}

void Machine::run(PixelBlock block) {
  block.registers = registers_.data();
  block.memos = memos_.data();
  block.memo_points = memo_points_;
  const std::span<const Instruction> instructions = tape_.instructions;
  for (std::size_t next = 0; next < instructions.size();) {
    const Instruction& instruction = instructions[next++];
    if (instruction.kernel != nullptr) {
      instruction.kernel(instruction, block);
    } else if (const Register& mask = registers_[instruction.in[0]]; mask.varies == kUniform) {
      if ((*mask.group<std::uint8_t>(0) & 1U) != instruction.in[1]) next = instruction.out[0];
    }
  }
}

}  // namespace tilewright
