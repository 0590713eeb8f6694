#include "compiler/graph/node.hpp"

#include <fmt/format.h>

#include "compiler/graph/lowering.hpp"
#include "grammar/text.hpp"

namespace tilewright {

ir::Value GraphNode::seed() const { return hash(graph.lowerer().seed() ^ settings.get(key::kSeed)); }

NodeSpec node_spec(std::string_view type, std::string_view inputs, std::string_view doc,
                   std::vector<schema::FieldSpec> settings, Ports (*lower)(const GraphNode&),
                   std::string_view own_keys) {
  return {{.kind = NodeType{type}, .doc = doc, .fields = std::move(settings)}, inputs, lower, own_keys};
}

schema::FieldSpec choice_setting(schema::AnyKey key) {
  return schema::field(key, key.choices.substr(0, key.choices.find(' ')));
}

const std::vector<NodeSpec>& node_specs() {
  static const std::vector<NodeSpec> kAll = [] {
    std::vector<NodeSpec> all;
    for (const auto family : {source_nodes, generator_nodes, colour_nodes, filter_nodes, structure_nodes}) {
      for (NodeSpec& spec : family()) {
        spec.is_per_pixel = family == colour_nodes;
        all.push_back(std::move(spec));
      }
    }
    return all;
  }();
  return kAll;
}

std::string node_reference() {
  std::string text =
      "\n## Graph nodes\n\nPorts are gray unless marked `:c` (colour) or `:*` (either); `?` is optional. A "
      "pair is a JSON array. The first "
      "choice is the default.\n[Graphs](graphs.md) explains the file.\n\n| Type | Inputs | Settings | Does "
      "|\n|---|---|---|---|\n";
  for (const NodeSpec& spec : node_specs()) {
    std::vector<std::string> settings;
    for (const std::string_view key : schema::words(spec.own_keys))
      settings.push_back(fmt::format("`{}`", key));
    for (const schema::FieldSpec& field : spec.block.fields) {
      const std::string_view fallback = field.fallback == schema::kRequired ? "(required)" : field.fallback;
      const std::string shown =
          !field.choices.empty() ? lower_case(fmt::format("{}", fmt::join(schema::words(field.choices), "/")))
          : fallback.ends_with(')') && fallback[1] == '2'
              ? fmt::format("[{}]", fallback.substr(3, fallback.size() - 4))
              : std::string(fallback);
      settings.push_back(std::string(trim(fmt::format("`{}` {}", field.name, shown))));
    }
    text += fmt::format("| `{}` | {} | {} | {} |\n", spec.block.word(),
                        spec.inputs.empty() ? "" : fmt::format("`{}`", spec.inputs),
                        fmt::join(settings, ", "), spec.block.doc);
  }
  return text;
}

}  // namespace tilewright
