#include "compiler/plan/frugal.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "compiler/ir/attributes.hpp"
#include "compiler/ir/canvas.hpp"

namespace tilewright {
namespace {

using ir::Id;
using ir::Node;
using ir::Op;

/// A value that reads more images than this is spilled.
constexpr std::size_t kMostImages = 6;

class Cutter {
 public:
  explicit Cutter(std::span<const Node> nodes) : result_{.nodes = {nodes.begin(), nodes.end()}} {}

  FrugalStages run(const std::vector<bool>& live, std::span<const Id> roots) && {
    for (Id id = 0; id < live.size(); ++id) {
      if (!live[id]) continue;
      if (node(id).op == Op::Store) {
        add_program(id);
      } else if (class_of(node(id).op) == ir::OpClass::Image) {
        add_stage(id, producers_of(node(id).operands));
      }
    }
    result_.orders = {depth_first(roots), as_late_as_possible()};
    return std::move(result_);
  }

 private:
  using Stages = std::set<Id>;
  /// For each value at one size, the stages whose images it reads.
  using Reads = std::map<Id, Stages>;

  [[nodiscard]] const Node& node(Id id) const { return result_.nodes[id]; }

  [[nodiscard]] Stages producers_of(std::span<const Id> images) const {
    Stages stages;
    for (const Id image : images) {
      if (node(image).op != Op::External)
        stages.insert(node(image).op == Op::Result ? node(image).operands[0] : image);
    }
    return stages;
  }

  void add_stage(Id id, const Stages& needs) {
    std::vector<Id>& list = needs_[id] = {needs.begin(), needs.end()};
    std::ranges::stable_sort(list, std::greater(), [this](Id other) { return depth_.at(other); });
    depth_[id] = list.empty() ? 0 : depth_.at(list.front()) + 1;
    stages_.push_back(id);
  }

  [[nodiscard]] Stages read_by(Id id, const Reads& reads) const {
    Stages stages;
    for (const Id& operand : node(id).operands) {
      Stages more = node(operand).type == ir::Type::Image ? producers_of({&operand, 1}) : reads.at(operand);
      stages.merge(more);
    }
    return stages;
  }

  void add_program(Id store) {
    const auto& image = ir::attributes_of<ir::Store>(node(store));
    const std::array size{image.width, image.height};
    Reads& reads = reads_[size];
    std::set<Id> unseen;
    for (std::vector<Id> pending = node(store).operands; !pending.empty();) {
      const Id id = pending.back();
      pending.pop_back();
      if (node(id).type != ir::Type::Image && !reads.contains(id) && unseen.insert(id).second)
        pending.insert(pending.end(), node(id).operands.begin(), node(id).operands.end());
    }
    for (const Id id : unseen) {
      Stages stages = read_by(id, reads);
      const bool can_spill = node(id).type == ir::Type::F32 && node(id).op != Op::Result &&
                             spec_of(node(id).op).results.size() == 1;
      if (can_spill && stages.size() > kMostImages) stages = {spill(id, size, stages)};
      reads[id] = std::move(stages);
    }
    add_stage(store, read_by(store, reads));
  }

  Id spill(Id value, std::array<int, 2> size, const Stages& needs) {
    const auto id = static_cast<Id>(result_.nodes.size());
    result_.nodes.push_back({.op = Op::Store,
                             .type = ir::Type::Image,
                             .operands = {value},
                             .attributes = ir::share(ir::Store{ir::Format::F32, size[0], size[1]})});
    result_.spills.insert(id);
    add_stage(id, needs);
    return id;
  }

  /// The deepest need first, as Sethi and Ullman order an expression for few registers.
  [[nodiscard]] std::vector<Id> depth_first(std::span<const Id> roots) const {
    std::vector<Id> order;
    std::set<Id> entered;
    std::vector<std::pair<Id, std::size_t>> path;  // a stage, and how many of its needs are done
    for (const Id root : producers_of(roots)) {
      if (entered.insert(root).second) path.emplace_back(root, 0);
      while (!path.empty()) {
        auto& [stage, done] = path.back();
        const std::vector<Id>& needs = needs_.at(stage);
        if (done == needs.size()) {
          order.push_back(stage);
          path.pop_back();
        } else if (const Id next = needs[done++]; entered.insert(next).second) {
          path.emplace_back(next, 0);
        }
      }
    }
    return order;
  }

  [[nodiscard]] std::vector<Id> as_late_as_possible() const {
    std::map<Id, int> steps_to_end;
    for (const Id stage : std::views::reverse(stages_)) {
      const int own = steps_to_end[stage];
      for (const Id need : needs_.at(stage)) steps_to_end[need] = std::max(steps_to_end[need], own + 1);
    }
    std::vector<Id> order = stages_;
    std::ranges::stable_sort(order, std::greater(), [&](Id stage) { return steps_to_end.at(stage); });
    return order;
  }

  FrugalStages result_;
  std::vector<Id> stages_;  // each after those that it needs
  std::map<Id, std::vector<Id>> needs_;
  std::map<Id, int> depth_;
  std::map<std::array<int, 2>, Reads> reads_;
};

}  // namespace

FrugalStages frugal_stages(std::span<const Node> nodes, const std::vector<bool>& live,
                           std::span<const Id> roots) {
  return Cutter(nodes).run(live, roots);
}

}  // namespace tilewright
