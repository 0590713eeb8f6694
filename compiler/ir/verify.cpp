#include <fmt/format.h>

#include "compiler/ir/attributes.hpp"
#include "compiler/ir/node.hpp"

namespace tilewright::ir {
namespace {

std::string check_result(std::span<const Node> nodes, Id id) {
  const Node& node = nodes[id];
  if (node.operands.size() != 1 || node.bits == 0 || node.operands[0] + node.bits != id) {
    return "does not follow its node";
  }
  const std::string_view results = spec_of(nodes[node.operands[0]].op).results;
  return node.bits < results.size() && type_of(results[node.bits]) == node.type ? ""
                                                                                : "is no result of its node";
}

std::string check(std::span<const Node> nodes, Id id) {
  const Node& node = nodes[id];
  const OpSpec& spec = spec_of(node.op);
  for (const Id operand : node.operands) {
    if (operand >= id) return fmt::format("reads %{} before it is defined", operand);
  }
  if (node.op == Op::Constant)
    return node.operands.empty() && node.type != Type::Image ? "" : "is no constant";
  if (node.op == Op::Result) return check_result(nodes, id);
  if (!suits(node.op, node.attributes)) return "has the wrong attributes";
  const std::size_t wanted =
      node.op == Op::Store ? channels_of(attributes_of<Store>(node).format) : spec.operands.size();
  if (node.operands.size() != wanted) return fmt::format("wants {} operands", wanted);
  for (std::size_t i = 0; i < wanted; ++i) {
    const Type type = type_of(spec.operands[i]);
    if (nodes[node.operands[i]].type != type) return fmt::format("wants {} as operand {}", name_of(type), i);
  }
  for (std::size_t i = 1; i < spec.results.size(); ++i) {
    if (id + i >= nodes.size() || nodes[id + i].op != Op::Result) return "lacks a result";
  }
  return node.type == type_of(spec.results[0]) ? "" : "has the wrong type";
}

}  // namespace

std::vector<std::string> verify(std::span<const Node> nodes) {
  std::vector<std::string> problems;
  for (Id id = 0; id < nodes.size(); ++id) {
    if (const std::string problem = check(nodes, id); !problem.empty()) {
      problems.push_back(fmt::format("%{} ({}) {}", id, spec_of(nodes[id].op).name, problem));
    }
  }
  return problems;
}

}  // namespace tilewright::ir
