#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "compiler/ir/node.hpp"

namespace tilewright {

inline constexpr int kMaxSide = 16384;
inline constexpr std::int64_t kMaxPixels = std::int64_t{1} << 30;  ///< Over all frames.

struct PlanImage {
  ir::Format format = ir::Format::F32;
  int width = 0;  ///< 0 x 0 for an image whose size comes from the host's.
  int height = 0;
  bool external = false;
};

/// One stage: a per-pixel program, or one operation on whole images.
struct Dispatch {
  ir::Op op = ir::Op::Store;      ///< `Store` for a program.
  std::vector<ir::Node> program;  ///< Its `Input` and `Store` nodes hold image numbers in `bits`.
  std::vector<int> inputs;
  std::vector<int> outputs;
  ir::SharedAttributes attributes;
};

/// All that an evaluator needs. It knows no usages, names or source formats.
struct Plan {
  int base_width = 0;
  int base_height = 0;
  int bake_level_offset = 0;  ///< The bake is 2^-offset times the base size.
  int frames = 1;
  std::uint64_t seed = 0;
  std::vector<PlanImage> images;  ///< Externals come first, in their own order.
  std::vector<Dispatch> dispatches;
  std::vector<int> outputs;  ///< Kept to the end; any other image is freed after its last reader.

  [[nodiscard]] bool reads(int image) const;
  /// The most memory that its images take at once, but for those whose size comes from the host's.
  [[nodiscard]] std::int64_t peak_bytes() const;
};

inline constexpr std::int64_t kPlanBudget = std::int64_t{512} << 20;

/// Cuts the nodes that `roots` need into as few stages as possible. If those would hold more than `budget`
/// bytes at once, it takes more stages where that halves the memory. `Plan::outputs[i]` holds `roots[i]`.
Plan make_plan(std::span<const ir::Node> nodes, std::span<const ir::Id> roots, int externals,
               std::int64_t budget = kPlanBudget);

/// The same for nodes that have been planned before, and read no external. No more values are loaded from
/// planes than are already.
Plan plan_as_it_stands(std::span<const ir::Node> nodes, std::span<const ir::Id> roots);

/// One sentence for each bad index, read before a write, second write, write to an external or bad program.
std::vector<std::string> validate(const Plan& plan);

std::string print(const Plan& plan);

}  // namespace tilewright
