#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "compiler/ir/attributes.hpp"
#include "compiler/plan/frugal.hpp"
#include "compiler/plan/plan.hpp"

namespace tilewright {
namespace {

using ir::Id;
using ir::Node;
using ir::Op;
using ir::OpClass;
using ir::Type;

std::vector<bool> needed_by(std::span<const Id> roots, std::span<const Node> nodes) {
  std::vector<bool> live(nodes.size());
  for (const Id root : roots) live[root] = true;
  for (std::size_t id = nodes.size(); id-- > 0;) {
    if (!live[id]) continue;
    for (const Id operand : nodes[id].operands) live[operand] = true;
  }
  return live;
}

/// One operation on whole images, or the stores of one program.
using Stage = std::vector<Id>;

std::array<int, 2> size_of(const Node& store) {
  const auto& image = ir::attributes_of<ir::Store>(store);
  return {image.width, image.height};
}

/// Each stage as early as it can run. Stores of one level and size fuse into one program, and so share all
/// their work.
std::vector<Stage> fused_stages(std::span<const Node> nodes, const std::vector<bool>& live) {
  std::vector<int> level(nodes.size());  // stages that must run before the node's value exists
  std::map<std::tuple<int, Id, std::array<int, 2>>, Stage> by_level;
  for (Id id = 0; id < nodes.size(); ++id) {
    if (!live[id]) continue;
    const Node& node = nodes[id];
    for (const Id operand : node.operands) level[id] = std::max(level[id], level[operand]);
    if (node.op == Op::Store) by_level[{++level[id], 0, size_of(node)}].push_back(id);
    if (class_of(node.op) == OpClass::Image) by_level[{++level[id], id, {0, 0}}].push_back(id);
  }
  std::vector<Stage> stages;
  stages.reserve(by_level.size());
  for (auto& [key, stage] : by_level) stages.push_back(std::move(stage));
  return stages;
}

class Planner {
 public:
  /// Later programs load a value that an earlier one stored, and do not compute it again. Given `reused`,
  /// that holds only for those stores.
  Planner(std::span<const Node> nodes, int externals, const std::set<Id>* reused = nullptr)
      : nodes_(nodes), reused_(reused), image_(nodes.size(), -1) {
    plan_.images.resize(externals, {.format = ir::Format::Rgba8, .external = true});
    for (Id id = 0; id < nodes.size(); ++id) {
      if (nodes[id].op == Op::External) image_[id] = static_cast<int>(nodes[id].bits);
    }
  }

  Plan run(std::span<const Stage> stages, std::span<const Id> roots) {
    for (const Stage& ids : stages)
      plan_.dispatches.push_back(nodes_[ids[0]].op == Op::Store ? program(ids) : whole_image(ids[0]));
    for (const Id root : roots) plan_.outputs.push_back(image_[root]);
    return std::move(plan_);
  }

 private:
  int add_image(Id id, PlanImage image) {
    plan_.images.push_back(image);
    return image_[id] = static_cast<int>(plan_.images.size()) - 1;
  }

  Dispatch whole_image(Id id) {
    const Node& node = nodes_[id];
    Dispatch dispatch{.op = node.op, .attributes = node.attributes};
    for (const Id operand : node.operands) dispatch.inputs.push_back(image_[operand]);
    const PlanImage source = plan_.images[dispatch.inputs[0]];
    const PlanImage result = node.op == Op::Extrema ? PlanImage{.width = 2, .height = 1}
                             : node.op == Op::Unpack
                                 ? PlanImage{}
                                 : PlanImage{.width = source.width, .height = source.height};
    for (Id i = 0; i < spec_of(node.op).results.size(); ++i)
      dispatch.outputs.push_back(add_image(id + i, result));
    return dispatch;
  }

  /// The plane in which an earlier stage of this size left a value, so that it need not be computed again.
  [[nodiscard]] const Id* kept_plane(Id id, const Node& store) const {
    const auto found = planes_.find({id, size_of(store)});
    return found == planes_.end() ? nullptr : &found->second;
  }

  /// Everything that `stores` compute, in order, stopping at images.
  [[nodiscard]] std::vector<Id> members(std::span<const Id> stores) const {
    std::unordered_map<Id, bool> seen;
    std::vector<Id> pending(stores.begin(), stores.end());
    std::vector<Id> found = pending;
    while (!pending.empty()) {
      const Id id = pending.back();
      pending.pop_back();
      for (const Id operand : nodes_[id].operands) {
        if (!seen.emplace(operand, true).second) continue;
        found.push_back(operand);
        if (nodes_[operand].type != Type::Image && kept_plane(operand, nodes_[stores[0]]) == nullptr) {
          pending.push_back(operand);
        }
      }
    }
    std::ranges::sort(found);
    return found;
  }

  Dispatch program(std::span<const Id> stores) {
    Dispatch dispatch;
    std::unordered_map<Id, Id> renamed;
    const auto append = [&dispatch](Node node) {
      dispatch.program.push_back(std::move(node));
      return static_cast<Id>(dispatch.program.size() - 1);
    };
    const auto input = [&](Id image) {
      if (std::ranges::count(dispatch.inputs, image_[image]) == 0) dispatch.inputs.push_back(image_[image]);
      return append(
          {.op = Op::Input, .type = Type::Image, .bits = static_cast<std::uint64_t>(image_[image])});
    };
    for (const Id id : members(stores)) {
      Node node = nodes_[id];
      const bool is_store = std::ranges::binary_search(stores, id);
      if (renamed.contains(id)) continue;
      if (node.type == Type::Image && !is_store) {
        renamed[id] = input(id);
      } else if (const Id* plane = kept_plane(id, nodes_[stores[0]])) {
        renamed[id] =
            append({.op = Op::Load, .operands = {input(*plane)}, .attributes = ir::share(ir::Load{})});
      } else {
        for (Id& operand : node.operands) operand = renamed.at(operand);
        if (is_store) node.bits = dispatch.outputs.emplace_back(add_image(id, stored_image(node)));
        const Id first = renamed[id] = append(node);
        for (Id i = 1; i < spec_of(node.op).results.size(); ++i) {
          renamed[id + i] =
              append({.op = Op::Result, .type = nodes_[id + i].type, .bits = i, .operands = {first}});
        }
      }
    }
    for (const Id id : stores) {
      if (reused_ == nullptr || reused_->contains(id)) remember_plane(id);
    }
    return dispatch;
  }

  static PlanImage stored_image(const Node& store) {
    const auto& image = ir::attributes_of<ir::Store>(store);
    return {image.format, image.width, image.height};
  }

  void remember_plane(Id id) {
    const Node& store = nodes_[id];
    const Op op = nodes_[store.operands[0]].op;
    if (stored_image(store).format == ir::Format::F32 && op != Op::Constant &&
        spec_of(op).results.size() == 1) {
      planes_[{store.operands[0], size_of(store)}] = id;
    }
  }

  std::span<const Node> nodes_;
  const std::set<Id>* reused_;
  std::vector<int> image_;
  std::map<std::tuple<Id, std::array<int, 2>>, Id> planes_;
  Plan plan_;
};

}  // namespace

Plan make_plan(std::span<const Node> nodes, std::span<const Id> roots, int externals, std::int64_t budget) {
  const std::vector<bool> live = needed_by(roots, nodes);
  Plan best = Planner(nodes, externals).run(fused_stages(nodes, live), roots);
  if (best.peak_bytes() <= budget) return best;

  std::int64_t to_beat = best.peak_bytes() / 2;
  const FrugalStages frugal = frugal_stages(nodes, live, roots);
  for (const std::vector<Id>& order : frugal.orders) {
    std::vector<Stage> stages;
    stages.reserve(order.size());
    for (const Id id : order) stages.push_back({id});
    Plan plan = Planner(frugal.nodes, externals, &frugal.spills).run(stages, roots);
    if (plan.peak_bytes() >= to_beat) continue;
    to_beat = plan.peak_bytes();
    best = std::move(plan);
  }
  return best;
}

Plan plan_as_it_stands(std::span<const Node> nodes, std::span<const Id> roots) {
  const std::set<Id> none;
  return Planner(nodes, 0, &none).run(fused_stages(nodes, needed_by(roots, nodes)), roots);
}

}  // namespace tilewright
