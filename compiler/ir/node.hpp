#pragma once
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "compiler/ir/op.hpp"

namespace tilewright::ir {

/// A node's index in its list. Operands always come earlier.
using Id = std::uint32_t;

/// Null for an operation that takes none. `attributes.hpp` has their types.
using SharedAttributes = std::shared_ptr<const Attributes>;

inline std::uint64_t mixed_hash(std::uint64_t hash, std::uint64_t word) {
  return std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
}

/// One SSA value. A node with n results is followed at once by n - 1 `Result` nodes for the others.
struct Node {
  Op op = Op::Constant;
  Type type = Type::F32;
  std::uint64_t bits = 0;
  std::vector<Id> operands;
  SharedAttributes attributes;

  [[nodiscard]] float as_float() const { return std::bit_cast<float>(static_cast<std::uint32_t>(bits)); }
  bool operator==(const Node& other) const;
};

/// One sentence for each broken rule: a forward reference, a wrong type, a wrong count, a stray `Result`.
std::vector<std::string> verify(std::span<const Node> nodes);

/// A listing with one line for each node; constants are written where they are used.
std::string print(std::span<const Node> nodes);

}  // namespace tilewright::ir
