#include <fmt/format.h>

#include "compiler/ir/attributes.hpp"
#include "compiler/ir/node.hpp"

namespace tilewright::ir {
namespace {

std::string print_constant(const Node& node) {
  switch (node.type) {
    case Type::F32: return fmt::format("{}", node.as_float());
    case Type::F64: return fmt::format("{}", std::bit_cast<double>(node.bits));
    case Type::Mask: return node.bits != 0 ? "true" : "false";
    default: return fmt::format("{:#x}", node.bits);
  }
}

}  // namespace

std::string print(std::span<const Node> nodes) {
  std::vector<std::string> names(nodes.size());
  int next = 0;
  for (Id id = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    names[id] = node.op == Op::Constant ? print_constant(node)
                : node.op == Op::Input  ? fmt::format("@{}", node.bits)
                : node.op == Op::Store  ? fmt::format("@{}", node.bits)
                                        : fmt::format("%{}", next++);
  }
  std::string text;
  for (Id id = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    if (class_of(node.op) == OpClass::Structure && node.op != Op::External) continue;
    std::vector<std::string_view> operands;
    operands.reserve(node.operands.size());
    for (const Id operand : node.operands) operands.emplace_back(names[operand]);
    const OpSpec& spec = spec_of(node.op);
    text += fmt::format("  {}: {} = {}{}{}{}\n",
                        fmt::join(std::span(names).subspan(id, spec.results.size()), ", "),
                        name_of(node.type), spec.name, operands.empty() ? "" : " ", fmt::join(operands, ", "),
                        node.op == Op::Store ? "" : print(node.attributes));
  }
  return text;
}

}  // namespace tilewright::ir
