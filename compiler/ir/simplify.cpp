// Constant folding and identities. Each rule keeps every result but for the sign of a zero, which no
// operation can tell apart; rules that would change what infinity or NaN gives ask for a bounded range.
#include <algorithm>
#include <cmath>

#include "compiler/ir/builder.hpp"

namespace tilewright::ir {

namespace {

/// Only a power of two has one.
bool has_exact_reciprocal(float x) {
  int exponent = 0;
  return std::frexp(x, &exponent) == 0.5F && std::isnormal(1 / x);
}

}  // namespace

std::optional<Value> Builder::simplify_arithmetic(Op op, Value a, Value b) {
  const Range x = a.range();
  const Range y = b.range();
  const bool bounded = x.bounded() && y.bounded();
  switch (op) {
    case Op::Add:
      if (a.constant() == 0.0F) return b;
      [[fallthrough]];
    case Op::Subtract:
      if (b.constant() == 0.0F) return a;
      break;
    case Op::Multiply:
      if (a.constant() == 1.0F) return b;
      if (bounded && (a.constant() == 0.0F || b.constant() == 0.0F)) return f32(0);
      [[fallthrough]];
    case Op::Divide:
    case Op::Quotient:
      if (b.constant() == 1.0F) return a;
      if (op == Op::Divide && y.low > 1e-6F) return make(Op::Quotient, {a, b});
      if (op == Op::Quotient && b.constant() && has_exact_reciprocal(*b.constant()))
        return make(Op::Multiply, {a, f32(1 / *b.constant())});
      break;
    case Op::Min:
    case Op::Max:
      if (bounded && x.high <= y.low) return op == Op::Min ? a : b;
      if (bounded && y.high <= x.low) return op == Op::Min ? b : a;
      break;
    case Op::Less:
      if (bounded && (x.high < y.low || x.low >= y.high)) return mask(x.high < y.low);
      break;
    case Op::LessEqual:
      if (bounded && (x.high <= y.low || x.low > y.high)) return mask(x.high <= y.low);
      break;
    case Op::Xor:
      if (a == u64(0)) return b;
      if (b == u64(0)) return a;
      break;
    default: break;
  }
  return std::nullopt;
}

std::optional<Value> Builder::simplify(const Node& node) {
  const auto operand = [&](std::size_t i) { return Value{this, node.operands[i]}; };
  const auto is_constant = [this](Id id) { return nodes_[id].op == Op::Constant; };
  if (class_of(node.op) == OpClass::Lane && std::ranges::all_of(node.operands, is_constant)) {
    std::vector<std::uint64_t> bits;
    bits.reserve(node.operands.size());
    for (const Id id : node.operands) bits.push_back(nodes_[id].bits);
    return intern({.type = node.type, .bits = fold(node.op, bits, node.attributes.get())});
  }
  if (const Range range = range_of(node, ranges_); range.low == range.high) return f32(range.low);

  switch (node.op) {
    case Op::Saturate:
      if (operand(0).range().within(0, 1)) return operand(0);
      break;
    case Op::Abs:
      if (operand(0).range().low >= 0) return operand(0);
      break;
    case Op::Fract:
      if (operand(0).range().low >= 0 && operand(0).range().high < 1) return operand(0);
      break;
    case Op::Lerp: {
      const auto small = [&](std::size_t i) { return operand(i).range().within(-1e30F, 1e30F); };
      if (!small(0) || !small(1) || !small(2)) break;
      if (operand(0) == operand(1) || operand(2).constant() == 0.0F) return operand(0);
      if (operand(0).constant() == 0.0F) return make(Op::Multiply, {operand(1), operand(2)});
      break;
    }
    case Op::Select:
      if (is_constant(node.operands[0])) return operand(operand(0).node().bits != 0 ? 1 : 2);
      if (operand(1) == operand(2)) return operand(1);
      break;
    default:
      if (node.operands.size() == 2) return simplify_arithmetic(node.op, operand(0), operand(1));
  }
  return std::nullopt;
}

}  // namespace tilewright::ir
