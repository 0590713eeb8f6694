#include "compiler/plan/join.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "compiler/ir/attributes.hpp"
#include "compiler/ir/builder.hpp"

namespace tilewright {
namespace {

/// Goes through a plan as the graph that it was cut from. `visit(node, operands)` gives a node's `T` from
/// those of its operands. Returns those of the outputs.
template <class T, class Visit>
std::vector<T> fold_plan(const Plan& plan, Visit visit) {
  std::vector<T> images(plan.images.size());
  std::vector<T> operands;
  for (const Dispatch& dispatch : plan.dispatches) {
    if (dispatch.op != ir::Op::Store) {
      operands.assign(1, images[dispatch.inputs[0]]);
      operands[0] = visit({.op = dispatch.op, .attributes = dispatch.attributes}, operands);
      for (std::uint64_t i = 0; i < dispatch.outputs.size(); ++i)
        images[dispatch.outputs[i]] =
            i == 0 ? operands[0] : visit({.op = ir::Op::Result, .bits = i}, operands);
    }
    std::vector<T> values;
    values.reserve(dispatch.program.size());
    for (const ir::Node& node : dispatch.program) {
      operands.clear();
      for (const ir::Id operand : node.operands) operands.push_back(values[operand]);
      values.push_back(node.op == ir::Op::Input ? images[node.bits] : visit(node, operands));
      if (node.op == ir::Op::Store) images[node.bits] = values.back();
    }
  }
  std::vector<T> outputs;
  outputs.reserve(plan.outputs.size());
  for (const int image : plan.outputs) outputs.push_back(images[image]);
  return outputs;
}

/// A hash of each costly operation with all that it reads.
std::vector<std::uint64_t> work_of(const Plan& plan) {
  std::vector<std::uint64_t> work;
  fold_plan<std::uint64_t>(plan, [&work](const ir::Node& node, std::vector<std::uint64_t>& operands) {
    if (spec_of(node.op).commutes) std::ranges::sort(operands);
    std::uint64_t hash = ir::mixed_hash(0, static_cast<std::uint64_t>(node.op));
    hash = ir::mixed_hash(hash, node.op == ir::Op::Store ? 0 : node.bits);
    if (node.attributes) hash = ir::mixed_hash(hash, hash_of(*node.attributes));
    for (const std::uint64_t operand : operands) hash = ir::mixed_hash(hash, operand);
    if (class_of(node.op) >= ir::OpClass::Block && !operands.empty()) work.push_back(hash);
    return hash;
  });
  return work;
}

bool can_join(const Plan* plan) {
  return plan != nullptr && plan->frames == 1 && std::ranges::none_of(plan->images, &PlanImage::external);
}

}  // namespace

std::vector<std::vector<std::size_t>> families_of(std::span<const Plan* const> plans, std::int64_t budget) {
  constexpr std::size_t kLeastShare = 4;  // a quarter of its work
  std::vector<std::vector<std::size_t>> families;
  std::vector<std::int64_t> bytes;
  std::unordered_map<std::uint64_t, std::size_t> latest_family_with;
  for (std::size_t i = 0; i < plans.size(); ++i) {
    const std::int64_t own_bytes = can_join(plans[i]) ? plans[i]->peak_bytes() : budget;
    const std::vector<std::uint64_t> work =
        own_bytes < budget ? work_of(*plans[i]) : std::vector<std::uint64_t>();
    std::map<std::size_t, std::size_t> shared;
    for (const std::uint64_t hash : work) {
      const auto found = latest_family_with.find(hash);
      if (found != latest_family_with.end() && bytes[found->second] + own_bytes <= budget)
        ++shared[found->second];
    }
    const auto best = std::ranges::max_element(shared, {}, [](const auto& entry) { return entry.second; });
    const bool joins = best != shared.end() && best->second * kLeastShare >= work.size();
    const std::size_t family = joins ? best->first : families.size();
    if (!joins) {
      families.emplace_back();
      bytes.push_back(0);
    }
    families[family].push_back(i);
    bytes[family] += own_bytes;
    for (const std::uint64_t hash : work) latest_family_with[hash] = family;
  }
  return families;
}

Plan joined(std::span<const Plan* const> plans) {
  ir::Builder builder(false);
  std::vector<ir::Id> roots;
  for (const Plan* plan : plans) {
    const std::vector outputs =
        fold_plan<ir::Value>(*plan, [&builder](const ir::Node& node, const std::vector<ir::Value>& operands) {
          return builder.remake(node, operands);
        });
    for (const ir::Value output : outputs) roots.push_back(output.id);
  }
  return plan_as_it_stands(builder.nodes(), roots);
}

}  // namespace tilewright
