#pragma once
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "compiler/ir/op.hpp"

namespace tilewright::ir {

/// A node's index in its list. Operands always come earlier.
using Id = std::uint32_t;

/// One SSA value. A node with n results is followed at once by n - 1 `Result` nodes for the others.
struct Node {
  Op op = Op::Constant;
  Type type = Type::F32;
  std::uint64_t bits = 0;
  std::vector<Id> operands;
  std::vector<double> args;

  [[nodiscard]] float as_float() const { return std::bit_cast<float>(static_cast<std::uint32_t>(bits)); }
  bool operator==(const Node&) const = default;
};

/// One sentence for each broken rule: a forward reference, a wrong type, a wrong count, a stray `Result`.
std::vector<std::string> verify(std::span<const Node> nodes);

/// A listing with one line for each node; constants are written where they are used.
std::string print(std::span<const Node> nodes);
std::string print_args(std::span<const double> args);

}  // namespace tilewright::ir
