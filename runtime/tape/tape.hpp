#pragma once
#include <vector>

#include "compiler/ir/node.hpp"
#include "runtime/kernels/kernel.hpp"

namespace tilewright {

/// A program as a flat list of kernel calls on allocated registers.
/// An instruction with no kernel is a jump: if mask `in[0]` is nowhere `in[1]` in the block, go on at
/// `out[0]`.
struct Tape {
  struct Slot {
    bool wide = false;      ///< 64-bit lanes.
    bool constant = false;  ///< Holds `bits` for good.
    std::uint64_t bits = 0;
  };
  std::vector<Instruction> instructions;
  std::vector<Slot> registers;
  std::uint32_t memos = 0;
  bool prefers_columns = false;  ///< It runs faster on a block that lies below the last one.
};

/// The tape refers to the arguments of `program`, which must outlive it.
Tape assemble(std::span<const ir::Node> program);

/// One thread's registers for a tape.
class Machine {
 public:
  /// `pixels` is about how many it will run on.
  Machine(const Tape& tape, std::int64_t pixels);
  void run(PixelBlock block);

 private:
  const Tape& tape_;
  Buffer memory_;
  std::vector<Register> registers_;
  std::vector<std::unique_ptr<KernelMemo>> memos_;
  std::int64_t memo_points_;
};

}  // namespace tilewright
