#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "compiler/ir/node.hpp"

namespace tilewright {

/// The condition under which a node's value can reach a store: its parent's, and a Select's mask being
/// `side`.
struct Guard {
  std::uint32_t parent = 0;
  ir::Id mask = 0;
  bool side = false;
  int depth = 0;
};

struct Schedule {
  std::vector<Guard> guards;            ///< A tree; guard 0 always holds.
  std::vector<std::uint32_t> guard_of;  ///< For each node.
  std::vector<ir::Id> order;            ///< Program order, but with each mask before all that it guards.
};

Schedule schedule(std::span<const ir::Node> program);

}  // namespace tilewright
