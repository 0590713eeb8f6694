#include "runtime/tape/schedule.hpp"

#include <map>
#include <optional>
#include <tuple>

namespace tilewright {
namespace {

using ir::Id;

std::uint32_t common_ancestor(std::span<const Guard> guards, std::uint32_t a, std::uint32_t b) {
  while (a != b) {
    std::uint32_t& deeper = guards[a].depth > guards[b].depth ? a : b;
    deeper = guards[deeper].parent;
  }
  return a;
}

/// A node's guard is what all of its uses have in common.
void find_guards(std::span<const ir::Node> program, Schedule& result) {
  constexpr int kDeepest = 64;  // keeps the search for ancestors, and the jumps on the tape, linear
  std::map<std::tuple<std::uint32_t, Id, bool>, std::uint32_t> known;
  const auto narrower = [&](std::uint32_t parent, Id mask, bool side) {
    const int depth = result.guards[parent].depth;
    if (depth == kDeepest) return parent;
    const auto [entry, added] = known.try_emplace({parent, mask, side}, result.guards.size());
    if (added) result.guards.push_back({parent, mask, side, depth + 1});
    return entry->second;
  };
  std::vector<bool> used(program.size());
  result.guards.emplace_back();
  result.guard_of.resize(program.size());
  for (std::size_t id = program.size(); id-- > 0;) {
    const ir::Node& node = program[id];
    if (node.op == ir::Op::Result && !used[id]) continue;
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      const Id operand = node.operands[i];
      std::uint32_t guard = result.guard_of[id];
      if (node.op == ir::Op::Select && i > 0) guard = narrower(guard, node.operands[0], i == 1);
      result.guard_of[operand] =
          used[operand] ? common_ancestor(result.guards, result.guard_of[operand], guard) : guard;
      used[operand] = true;
    }
  }
}

}  // namespace

Schedule schedule(std::span<const ir::Node> program) {
  Schedule result;
  find_guards(program, result);
  std::vector<bool> placed(program.size());
  const auto waiting_for = [&](Id id) -> std::optional<Id> {
    for (std::uint32_t guard = result.guard_of[id]; guard != 0; guard = result.guards[guard].parent) {
      if (!placed[result.guards[guard].mask] && class_of(program[id].op) != ir::OpClass::Structure) {
        return result.guards[guard].mask;
      }
    }
    for (const Id operand : program[id].operands) {
      if (!placed[operand]) return operand;
    }
    return std::nullopt;
  };
  for (Id next = 0; next < program.size(); ++next) {
    for (std::vector<Id> pending(placed[next] ? 0 : 1, next); !pending.empty();) {
      if (const std::optional<Id> first = waiting_for(pending.back())) {
        pending.push_back(*first);
        continue;
      }
      placed[pending.back()] = true;
      result.order.push_back(pending.back());
      pending.pop_back();
    }
  }
  return result;
}

}  // namespace tilewright
