#include "compiler/ir/builder.hpp"
#include "compiler/ir/attributes.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace tilewright::ir {
namespace {

std::uint32_t hash_of(const Node& node) {
  std::uint64_t hash = static_cast<std::uint64_t>(node.op) << 8U | static_cast<std::uint64_t>(node.type);
  hash = mixed_hash(mixed_hash(hash, 0), node.bits);
  for (const Id operand : node.operands) hash = mixed_hash(hash, operand);
  if (node.attributes) hash = mixed_hash(hash, hash_of(*node.attributes));
  return static_cast<std::uint32_t>(hash) | 0x80000000U;
}

}  // namespace

const Node& Value::node() const { return builder->nodes()[id]; }
Range Value::range() const { return builder->range(id); }

std::optional<float> Value::constant() const {
  return node().op == Op::Constant && node().type == Type::F32 ? std::optional(node().as_float())
                                                               : std::nullopt;
}

Value Builder::f32(float value) {
  return intern({.type = Type::F32, .bits = std::bit_cast<std::uint32_t>(value)});
}
Value Builder::f64(double value) {
  return intern({.type = Type::F64, .bits = std::bit_cast<std::uint64_t>(value)});
}
Value Builder::u64(std::uint64_t value) { return intern({.type = Type::U64, .bits = value}); }
Value Builder::mask(bool value) { return intern({.type = Type::Mask, .bits = value ? 0xFFFFFFFFU : 0}); }

Value Builder::external(int index) {
  return intern({.op = Op::External, .type = Type::Image, .bits = static_cast<std::uint64_t>(index)});
}

Value Builder::make(Op op, const std::vector<Value>& operands) { return add(op, operands, nullptr); }

Value Builder::make(Op op, const std::vector<Value>& operands, Attributes attributes) {
  return add(op, operands, share(std::move(attributes)));
}

Value Builder::remake(const Node& node, const std::vector<Value>& operands) {
  if (node.op == Op::Constant) return intern(node);
  if (node.op == Op::Result) return operands[0].result(static_cast<Id>(node.bits));
  return add(node.op, operands, node.attributes);
}

Value Builder::add(Op op, const std::vector<Value>& operands, SharedAttributes attributes) {
  assert(suits(op, attributes));
  const OpSpec& spec = spec_of(op);
  Node node{.op = op, .type = type_of(spec.results[0]), .attributes = std::move(attributes)};
  node.operands.reserve(operands.size());
  for (const Value operand : operands) {
    assert(operand.builder == this && operand.node().type == type_of(spec.operands[node.operands.size()]));
    node.operands.push_back(operand.id);
  }
  if (spec.commutes) std::ranges::sort(node.operands);
  if (optimise_) {
    if (const std::optional<Value> simpler = simplify(node)) return *simpler;
  }
  return intern(std::move(node));
}

Builder::Slot& Builder::slot_of(const Node& node, std::uint32_t hash) {
  for (std::size_t at = hash;; ++at) {
    Slot& slot = table_[at & (table_.size() - 1)];
    if (slot.hash == 0 || (slot.hash == hash && nodes_[slot.id] == node)) return slot;
  }
}

Value Builder::intern(Node node) {
  if (2 * nodes_.size() >= table_.size()) {
    const std::vector<Slot> smaller = std::exchange(table_, std::vector<Slot>(4 * table_.size()));
    for (const Slot& slot : smaller) {
      if (slot.hash != 0) slot_of(nodes_[slot.id], slot.hash) = slot;
    }
  }
  const std::uint32_t hash = hash_of(node);
  Slot& slot = slot_of(node, hash);
  if (slot.hash != 0) return {this, slot.id};
  const auto id = static_cast<Id>(nodes_.size());
  const std::string_view results = spec_of(node.op).results;
  slot = {hash, id};
  ranges_.push_back(range_of(node, ranges_));
  nodes_.push_back(std::move(node));
  for (std::size_t i = 1; i < results.size(); ++i) {
    nodes_.push_back({.op = Op::Result, .type = type_of(results[i]), .bits = i, .operands = {id}});
    ranges_.emplace_back();
  }
  return {this, id};
}

}  // namespace tilewright::ir
