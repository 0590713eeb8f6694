// Nodes that make a graph usable inside another.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/graph/lowering.hpp"
#include "compiler/graph/nodes/referenced.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using Entries = std::vector<Entry>;

Ports input(const GraphNode& node) {
  const GraphNode* caller = node.graph.caller();
  const std::string name = lower_case(node.settings.name);
  const bool wired = caller != nullptr && caller->has(name);
  const Entry fallback = node.entry["default"];
  Signal signal = wired               ? caller->signal(name)
                  : fallback.absent() ? node.graph.broken()
                                      : node.graph.constant(fallback);
  if (!wired && fallback.absent()) {
    (caller != nullptr ? caller->entry["inputs"] : fallback)
        .error(
            fmt::format("the input '{}' has no default, so a graph node must connect it", node.settings.name),
            Code::Missing);
  }
  if (signal.is_colour && node.get(key::input::kAs) == PortType::Gray) {
    (wired ? caller->entry["inputs"][node.settings.name] : fallback)
        .error(fmt::format("the input '{}' takes gray, not color", node.settings.name));
  }
  signal.is_colour = node.get(key::input::kAs) == PortType::Color;
  signal.term.reset();  // it names blocks of the caller's
  return out(signal);
}

bool is_recursive(const GraphNode& node, const Asset& callee) {
  int depth = 0;
  for (const GraphNode* at = &node; at != nullptr; at = at->graph.caller(), ++depth) {
    if (at->graph.asset().document != callee.document) continue;
    std::string chain = callee.document->path;
    for (const GraphNode* link = &node; link != at->graph.caller(); link = link->graph.caller())
      chain.insert(0, link->graph.asset().document->path + " -> ");
    node.entry["path"].error("the graph uses itself: " + chain, Code::Cycle);
    return true;
  }
  if (depth >= kMaxNesting) node.entry["path"].error("graphs nest more than 256 levels deep", Code::Limit);
  return depth >= kMaxNesting;
}

Ports subgraph(const GraphNode& node) {
  const std::optional<Asset> found = referenced(node, {AssetKind::Graph}, "a .tgraph");
  if (!found || is_recursive(node, *found)) return {};
  const Asset callee = node.graph.with_settings(*found, node.entry["set"]);
  const std::vector<NodeDefinition::Port> offered = definition(callee).inputs;
  GraphNode call = node;
  for (const Entry& wire : node.entry["inputs"].members().value_or(Entries())) {
    call.inputs[lower_case(wire.key())] = node.graph.connect(wire);
    if (std::ranges::none_of(offered, [&](const auto& port) { return same_word(port.name, wire.key()); }))
      wire.error_at_key("the graph has no such input");
  }
  GraphLowering inner(callee, node.job, node.canvas, node.graph.seed() ^ node.get(key::kSeed), &call);
  inner.run();
  Ports ports;
  for (const GraphLowering::Result& result : inner.results()) {
    // Both of these refer to the inner lowering, which ends here.
    Signal& signal = ports.emplace_back(result.id, result.signal).second;
    signal.term.reset();
    if (signal.detail_depth > 0) signal.detail = nullptr;
  }
  return ports;
}

}  // namespace

std::optional<Asset> referenced(const GraphNode& node, std::initializer_list<AssetKind> kinds,
                                std::string_view wanted) {
  if (!node[key::node::kPath].given) return std::nullopt;
  const std::string& path = node.get(key::node::kPath);
  const auto [file, id] = split_node_path(path);
  Report report;
  const Document* document = node.job.project.open(file, report, node.graph.asset().document->assets_folder);
  node.job.result.dependencies.merge(report.dependencies);
  if (document == nullptr)
    return node.entry["path"].error(
        fmt::format("{}: {}", json::quoted(path), report.diagnostics.sorted().at(0).message),
        Code::Unresolved);
  node.job.diagnostics().add(report.diagnostics);
  for (const Asset& asset : document->assets) {
    const bool named =
        id ? asset.root() != nullptr && same_word(asset.root()->name, *id) : document->assets.size() == 1;
    if (named && std::ranges::count(kinds, asset.kind()) != 0) return asset;
  }
  return node.entry["path"].error(fmt::format("{} is not {}", json::quoted(path), wanted));
}

std::vector<NodeSpec> structure_nodes() {
  return {
      node_spec("input", "", "A port of this graph. Without a `default` it must be connected.",
                {choice_setting(key::input::kAs)}, input, "default"),
      node_spec(kSubgraphNode.word, "", "Inlines another graph, with one port for each of its `output` ids.",
                {schema::field(key::node::kPath, schema::kRequired), schema::field(key::kSeed, "0")},
                subgraph, "inputs set"),
      node_spec(
          kOutputNode.word, "in:*",
          "`usage` is baseColor, emissive, normal, or the gray roughness, metalness, occlusion, height, "
          "opacity or mask.",
          {}, [](const GraphNode& node) { return out(node.signal()); }, "usage"),
  };
}

}  // namespace tilewright
