#include "compiler/graph/detail.hpp"

#include <algorithm>
#include <memory>

#include "compiler/channels/picture.hpp"

namespace tilewright {
namespace {

Colour magnified(const GraphNode& node, const Signal& signal, const Magnifier& view) {
  if (signal.detail) return signal.detail(view);
  const auto read = [&](ir::Value channel) {
    return channel.constant() ? channel : sample(node.canvas.plane(channel), view.at, view.wrap);
  };
  if (!signal.is_colour) return Signal::gray(read(signal.colour.r)).colour;
  const Colour c = premultiplied(signal.colour.to_linear());
  return unpremultiplied({read(c.r), read(c.g), read(c.b), read(c.a)});
}

/// Lowers a node again for each view, once however many nodes read it.
class Relowering {
 public:
  Relowering(const NodeSpec& spec, GraphNode node) : spec_(spec), node_(std::move(node)) {}

  const Ports& at(const Magnifier& view) {
    const std::tuple key(view.at.x.id, view.at.y.id, view.zoom, view.wrap);
    if (const auto found = lowered_.find(key); found != lowered_.end()) return found->second;
    GraphNode again = node_;
    // Past the budget the graph is about to be refused, and any value will do.
    const bool affordable = ++node_.job.steps <= Job::kBudget;
    for (auto& [port, signal] : again.inputs) {
      if (affordable) signal.colour = magnified(node_, signal, view);
    }
    return lowered_[key] = spec_.lower(again);
  }

 private:
  const NodeSpec& spec_;
  GraphNode node_;
  std::map<std::tuple<ir::Id, ir::Id, std::array<double, 2>, ir::Wrap>, Ports> lowered_;
};

}  // namespace

void pass_on_detail(const NodeSpec& spec, const GraphNode& node, Ports& outputs) {
  int depth = 0;
  for (const auto& [port, signal] : node.inputs) {
    if (signal.detail) depth = std::max(depth, signal.detail_depth + 1);
  }
  if (depth == 0 || depth > kDeepestDetail) return;
  const auto again = std::make_shared<Relowering>(spec, node);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    Signal& output = outputs[i].second;
    output.detail = [again, i](const Magnifier& view) { return again->at(view).at(i).second.colour; };
    output.detail_depth = depth;
  }
}

}  // namespace tilewright
