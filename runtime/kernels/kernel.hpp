#pragma once
#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "compiler/ir/attributes.hpp"
#include "runtime/image/image.hpp"

namespace tilewright {

/// A program runs over one block at a time, so that its registers stay in L1.
inline constexpr std::uint32_t kBlockWidth = 32;
inline constexpr std::uint32_t kBlockHeight = 16;
inline constexpr std::uint32_t kBlockPixels = kBlockWidth * kBlockHeight;
/// Kernels step by groups of as many pixels as the widest vector holds, on every target.
inline constexpr std::uint32_t kGroup = 16;

inline constexpr std::uint32_t kUniform = 0;
inline constexpr std::uint32_t kVariesAcross = kBlockWidth - 1;
inline constexpr std::uint32_t kVariesDown = kBlockPixels - kBlockWidth;
inline constexpr std::uint32_t kVaries = kVariesAcross | kVariesDown;

/// One value over a block. `varies` holds the bits of a pixel's index that the value depends on in this
/// block, and only groups whose index has no other bit are stored. So a value that is constant, the same for
/// a whole brick, or a function of the column alone is computed once, and one mechanism hoists them all.
struct Register {
  void* data = nullptr;
  std::uint32_t varies = kUniform;

  /// Whether its first group holds a value for each unit in the block instead. `varies` is then the place of
  /// the last, and the lanes after that repeat the first.
  [[nodiscard]] bool is_list() const { return varies != kUniform && varies < kGroup; }

  /// The group that starts at pixel `index`, a multiple of `kGroup`.
  template <class T = float>
  [[nodiscard]] T* group(std::uint32_t index) const {
    return static_cast<T*>(data) + (index & varies);
  }
};

/// What a kernel keeps for one instruction from block to block, on one thread. No result may depend on it.
struct KernelMemo {
  virtual ~KernelMemo() = default;
};

/// Where a program is running.
struct PixelBlock {
  int x = 0;
  int y = 0;
  int frame = 0;
  Register* registers = nullptr;
  std::span<const Image* const> inputs;  ///< By the plan's image number.
  std::span<Image> outputs;
  int top = 0;  ///< The row that they start with.
  std::unique_ptr<KernelMemo>* memos = nullptr;
  std::int64_t memo_points = 0;  ///< How many lattice points are worth keeping in one.

  template <class T>
  [[nodiscard]] T& memo(std::uint32_t number) const {
    if (!memos[number]) memos[number] = std::make_unique<T>();
    return static_cast<T&>(*memos[number]);
  }
};

struct Instruction;
using Kernel = void (*)(const Instruction&, const PixelBlock&);

/// Operands and results are register numbers, or image numbers where their type is Image.
struct Instruction {
  Kernel kernel = nullptr;                               ///< None for a jump.
  std::array<std::uint32_t, ir::kMaxOperands + 1> in{};  ///< A seed is followed by its pixels' units.
  std::array<std::uint32_t, ir::kMaxResults> out{};
  std::array<bool, ir::kMaxOperands> is_last_use{};  ///< Then a lane kernel may take that operand's memory.
  std::uint32_t memo = 0;                            ///< Each instruction with a seed has one.
  const ir::Attributes* attributes = nullptr;
};

/// Each returns the kernel for the current SIMD target, or null if `op` belongs to another family.
/// A lane kernel's result may share its register with an operand of the same width.
Kernel lane_kernel(ir::Op op);
Kernel unit_kernel(ir::Op op);
Kernel pixel_kernel(ir::Op op);
Kernel noise_kernel(ir::Op op);
Kernel cell_kernel(ir::Op op);
Kernel grid_noise_kernel(ir::Op op);
Kernel supersampled_kernel(ir::Op op);
Kernel outline_kernel(ir::Op op);

/// One kernel for two lane operations, where `inner` gives operand `place` of `outer`; null for most pairs.
/// It takes the operands of `inner`, and then the others of `outer`. Each step is rounded as it would be
/// alone.
Kernel fused_kernel(ir::Op inner, ir::Op outer, std::size_t place);

}  // namespace tilewright
