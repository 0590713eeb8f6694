#include "compiler/graph/definition.hpp"

#include "compiler/json/entry.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

std::string text_of(const Entry& entry) { return entry.is(json::Kind::String) ? entry.value()->text : ""; }

}  // namespace

NodeDefinition definition(const Asset& graph) {
  NodeDefinition node{.path = graph.document->path_in_assets, .settings = settings(graph.parameters)};
  Diagnostics ignored;  // compiling reports them
  for (const Entry& entry :
       Entry(*graph.document->json, ignored)["nodes"].items().value_or(std::vector<Entry>())) {
    const std::string type = lower_case(text_of(entry["type"]));
    if (type == "input")
      node.inputs.push_back(
          {text_of(entry["id"]), same_word(text_of(entry["as"]), "color"), entry["default"].absent()});
    if (type == "output") node.outputs.push_back(text_of(entry["id"]));
    if ((type == "input" && entry["default"].absent()) || (type == "output" && entry["usage"].absent()))
      node.needs_caller = true;
  }
  return node;
}

bool needs_caller(const Asset& asset) {
  return asset.graph() != nullptr && asset.graph()->readable && definition(asset).needs_caller;
}

}  // namespace tilewright
