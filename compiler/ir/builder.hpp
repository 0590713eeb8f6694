#pragma once
#include <optional>
#include <vector>

#include "compiler/ir/node.hpp"
#include "compiler/ir/range.hpp"

namespace tilewright::ir {

class Builder;

/// A handle to a node. Equal handles mean the same computation, since the builder never makes a node twice.
struct Value {
  Builder* builder = nullptr;
  Id id = 0;

  /// Result `index` of a node that has several.
  [[nodiscard]] Value result(Id index) const { return {builder, id + index}; }
  [[nodiscard]] const Node& node() const;
  [[nodiscard]] Range range() const;
  /// The value of an F32 constant.
  [[nodiscard]] std::optional<float> constant() const;
  bool operator==(const Value&) const = default;
};

/// Makes hash-consed SSA, folding constants and applying exact identities as it goes.
class Builder {
 public:
  /// Without `optimise` equal nodes are still shared, but none is folded or simplified.
  explicit Builder(bool optimise = true) : optimise_(optimise) {}
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;

  Value f32(float value);
  Value f64(double value);
  Value u64(std::uint64_t value);
  Value mask(bool value);
  Value external(int index);
  Value make(Op op, const std::vector<Value>& operands);
  Value make(Op op, const std::vector<Value>& operands, Attributes attributes);
  /// A node of another list, on operands of this one.
  Value remake(const Node& node, const std::vector<Value>& operands);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] Range range(Id id) const { return ranges_[id]; }

 private:
  struct Slot {
    std::uint32_t hash = 0;  // 0 for an empty one
    Id id = 0;
  };

  /// The slot that holds `node`, or the empty one where it belongs.
  Slot& slot_of(const Node& node, std::uint32_t hash);
  Value add(Op op, const std::vector<Value>& operands, SharedAttributes attributes);
  Value intern(Node node);
  std::optional<Value> simplify(const Node& node);
  std::optional<Value> simplify_arithmetic(Op op, Value a, Value b);

  bool optimise_;
  std::vector<Node> nodes_;
  std::vector<Range> ranges_;
  std::vector<Slot> table_ = std::vector<Slot>(256);  // open addressing; a power of two, at most half full
};

}  // namespace tilewright::ir
