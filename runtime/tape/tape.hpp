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
};

/// The tape refers to the arguments of `program`, which must outlive it.
Tape assemble(std::span<const ir::Node> program);

/// One thread's registers for a tape.
class Machine {
 public:
  explicit Machine(const Tape& tape);
  void run(PixelBlock block);

 private:
  const Tape& tape_;
  Buffer memory_;
  std::vector<Register> registers_;
};

}  // namespace tilewright
