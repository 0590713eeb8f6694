#include "compiler/ir/gradient.hpp"

#include <numbers>

#include "compiler/ir/attributes.hpp"

namespace tilewright::ir {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

bool is_level(Point slope) { return slope.x.constant() == 0.0F && slope.y.constant() == 0.0F; }

Point scaled(Point slope, Scalar factor) {
  const auto one = [&](Value part) { return part.constant() == 0.0F ? part : part * factor; };
  return {one(slope.x), one(slope.y)};
}

Point summed(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
Point chosen(Value mask, Point yes, Point no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}

/// The nodes that some values are made of, but for those beyond a node that `stops`.
template <class Stops>
std::set<Id> nodes_under(std::vector<Id> open, const std::vector<Node>& nodes, const Stops& stops) {
  std::set<Id> found;
  while (!open.empty()) {
    const Id id = open.back();
    open.pop_back();
    if (nodes[id].type != Type::F32 || !found.insert(id).second || stops(id)) continue;
    open.insert(open.end(), nodes[id].operands.begin(), nodes[id].operands.end());
  }
  return found;
}

}  // namespace

void Gradients::measure(const Canvas& canvas, std::array<double, 2> pixel) {
  Builder& builder = canvas.builder();
  const auto per = [&](double length) { return builder.f32(static_cast<float>(1 / length)); };
  if (known_.empty()) pixel_ = pixel;
  known_.try_emplace(canvas.uv().x.id, Point{per(pixel_[0] * canvas.width()), builder.f32(0)});
  known_.try_emplace(canvas.uv().y.id, Point{builder.f32(0), per(pixel_[1] * canvas.height())});
}

Point Gradients::of(Value value) {
  const auto is_known = [this](Id id) { return known_.contains(id); };
  for (const Id id : nodes_under({value.id}, value.builder->nodes(), is_known)) {
    if (!is_known(id)) known_.emplace(id, of_node({value.builder, id}));
  }
  return known_.at(value.id);
}

Value Gradients::steepness(Value value) {
  const Point slope = of(value);
  return max(length(slope.x, slope.y), 1e-6);
}

void Gradients::mark_bent(Point position) { bent_.insert({position.x.id, position.y.id}); }

bool Gradients::is_bent(Point position) const {
  if (bent_.empty()) return false;
  const auto is_marked = [this](Id id) { return bent_.contains(id); };
  const auto stops = [&](Id id) { return is_marked(id) || id < *bent_.begin(); };
  return std::ranges::any_of(nodes_under({position.x.id, position.y.id}, position.x.builder->nodes(), stops),
                             is_marked);
}

Point Gradients::of_node(Value value) {
  const Node node = value.node();
  const Point level{value.builder->f32(0), value.builder->f32(0)};
  const auto in = [&](std::size_t i) { return Value{value.builder, node.operands[i]}; };
  const auto slope = [&](std::size_t i) {
    return in(i).node().type == Type::F32 ? known_.at(node.operands[i]) : level;
  };
  if (node.op == Op::Load) {
    const auto shifted = [&](int across, int down) {
      Load load = attributes_of<Load>(node);
      load.dx += across;
      load.dy += down;
      return value.builder->make(Op::Load, {in(0)}, load);
    };
    return {(shifted(1, 0) - shifted(-1, 0)) / (2 * pixel_[0]),
            (shifted(0, 1) - shifted(0, -1)) / (2 * pixel_[1])};
  }
  if (node.op == Op::Result || class_of(node.op) == OpClass::Block) return of_sampled(value);
  bool is_constant = true;
  for (std::size_t i = 0; i < node.operands.size(); ++i) is_constant = is_constant && is_level(slope(i));
  if (is_constant) return level;
  switch (node.op) {
    case Op::Add: return summed(slope(0), slope(1));
    case Op::Subtract: return summed(slope(0), scaled(slope(1), -1));
    case Op::Multiply: return summed(scaled(slope(0), in(1)), scaled(slope(1), in(0)));
    case Op::Divide:
    case Op::Quotient: return scaled(summed(slope(0), scaled(slope(1), -value)), divide(1, in(1)));
    case Op::Min: return chosen(in(0) < in(1), slope(0), slope(1));
    case Op::Max: return chosen(in(0) > in(1), slope(0), slope(1));
    case Op::Abs: return scaled(slope(0), select(in(0) < 0, -1, 1));
    case Op::Fract: return slope(0);
    case Op::Sqrt: return scaled(slope(0), divide(0.5, value));
    case Op::Saturate: return chosen(equal(value, in(0)), slope(0), level);
    case Op::Lerp:
      return summed(summed(scaled(slope(0), 1 - in(2)), scaled(slope(1), in(2))),
                    scaled(slope(2), in(1) - in(0)));
    case Op::Ease: return scaled(slope(0), 6 * in(0) * (1 - in(0)));
    case Op::Sin: return scaled(slope(0), cos_turns(in(0)) * kTurn);
    case Op::Cos: return scaled(slope(0), sin_turns(in(0)) * -kTurn);
    case Op::Atan2:
      return scaled(summed(scaled(slope(0), in(1)), scaled(slope(1), -in(0))),
                    1 / (max(in(0) * in(0) + in(1) * in(1), 1e-12) * kTurn));
    case Op::Pow: return scaled(slope(0), in(1) * divide(value, in(0)));
    case Op::Select: return chosen(in(0), slope(1), slope(2));
    default: return level;
  }
}

/// What a kernel finds at a position is found again a small step along each axis.
Point Gradients::of_sampled(Value value) {
  constexpr double kStep = 1e-4;
  Builder& builder = *value.builder;
  const Point level{builder.f32(0), builder.f32(0)};
  const auto result = static_cast<Id>(value.node().op == Op::Result ? value.node().bits : 0);
  const Node node = builder.nodes()[value.id - result];
  const bool repeats = node.op == Op::ValueNoise || node.op == Op::GradientNoise || node.op == Op::Sites ||
                       node.op == Op::SiteBorder;
  if (!repeats && node.op != Op::Sample && node.op != Op::Outline) return level;
  Point sum = level;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const std::size_t operand = axis + (node.op == Op::Sample ? 1 : 0);
    const Point moves = known_.at(node.operands[operand]);
    if (node.op == Op::Sites && result >= 2) {  // The index stays, and the offset moves with the position.
      const Lattice cells = attributes_of<Sites>(node).lattice;
      if (result == 4 + axis) return scaled(moves, axis == 0 ? cells.columns : cells.rows);
      continue;
    }
    std::vector<Value> operands;
    operands.reserve(node.operands.size());
    for (const Id id : node.operands) operands.push_back({&builder, id});
    operands[operand] = repeats ? fract(operands[operand] + kStep) : operands[operand] + kStep;
    sum = summed(
        sum,
        scaled(moves, (builder.make(node.op, operands, *node.attributes).result(result) - value) / kStep));
  }
  return sum;
}

}  // namespace tilewright::ir
