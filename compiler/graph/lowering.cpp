// The order and the wiring of a graph's nodes.
#include "compiler/graph/lowering.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/document/idle_fields.hpp"
#include "compiler/graph/detail.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using Entries = std::vector<Entry>;
struct PortSpec {
  std::string_view name;
  bool optional, gray_only;
};

std::vector<PortSpec> ports_of(const NodeSpec& spec) {
  std::vector<PortSpec> ports;
  for (const std::string_view word : schema::words(spec.inputs)) {
    ports.push_back({word.substr(0, word.find_first_of(":?")), word.ends_with('?'),
                     word.find(':') == std::string_view::npos});
  }
  return ports;
}

Entries wires_of(const Entry& entry, const NodeSpec* spec) {
  if (spec == nullptr) return {};
  Entries wires =
      spec->block.kind == AnyKind(kSubgraphNode) ? entry["inputs"].members().value_or(Entries()) : Entries();
  for (const PortSpec& port : ports_of(*spec)) wires.push_back(entry[port.name]);
  return wires;
}

bool is_wire(const Entry& entry) {
  return entry.is(json::Kind::String) && entry.value()->text.find_first_of("#=$") != 0;
}

void warn_of_idle_settings(const GraphNode& node, const Block& root) {
  for (IdleField& idle : idle_fields(node.settings, root)) {
    const bool by_parameter = idle.cause.source != nullptr && idle.cause.text().find_first_of("=$") == 1;
    if (!by_parameter) node.entry[idle.field->spec->name].error(std::move(idle.message), Code::IgnoredField);
  }
}

/// A filter or a blend of normals leaves their green as it was.
void pass_on_green(const GraphNode& node, Ports& outputs) {
  const bool down =
      std::ranges::any_of(node.inputs, [](const auto& input) { return input.second.green_down; });
  for (auto& [port, signal] : outputs) signal.green_down = signal.green_down || (down && signal.is_colour);
}

/// The root that a recipe with the graph's seed and wrap would have.
Block root_of(std::uint64_t seed, ir::Wrap wrap) {
  const schema::BlockSpec& spec = schema::material();
  Block root{.spec = &spec};
  root.fields.push_back({.spec = spec.field(key::kSeed.name), .given = true, .seed = seed});
  root.fields.push_back({.spec = spec.field(key::kWrap.name),
                         .given = true,
                         .is_choice = true,
                         .choice = static_cast<int>(wrap)});
  return root;
}

}  // namespace

GraphLowering::GraphLowering(const Asset& asset, Job& job, const ir::Canvas& canvas, std::uint64_t seed,
                             const GraphNode* caller)
    : asset_(asset),
      job_(job),
      canvas_(canvas),
      caller_(caller),
      root_(root_of(seed, canvas.wrap())),
      lowerer_(root_, job, {job.options.palette}, canvas, {1, 1}) {
  for (const Parameter& parameter : asset.values) {
    root_.names[{schema::Namespace::Field, lower_case(parameter.name)}] =
        &keep({.spec = &schema::parameter(), .name = parameter.name, .parameters = {parameter}});
  }
}

Signal GraphLowering::broken() const {
  Signal signal = Signal::gray(job_.builder.f32(0));
  signal.broken = true;
  return signal;
}

void GraphLowering::declare(const Entry& item) {
  if (!item.members()) return;
  const std::string id = (item["id"].require() ? item["id"].text() : std::nullopt).value_or("");
  const Entry entry = item.in_node((caller_ != nullptr ? caller_->id + "/" : "") + id);
  Slot& slot = slots_.emplace_back(Slot{entry, id});
  if (entry["id"].is(json::Kind::String) && !is_identifier(id)) {
    entry["id"].error("an id is letters, digits and '_', and does not start with a digit");
  } else if (!id.empty() && !by_id_.try_emplace(lower_case(id), &slot).second) {
    entry["id"].error("duplicate id " + json::quoted(id), Code::Duplicate);
  }
  const std::optional<std::string> type = entry["type"].require() ? entry["type"].text() : std::nullopt;
  std::vector<std::string_view> types;
  for (const NodeSpec& spec : node_specs()) {
    types.push_back(spec.block.word());
    if (type && same_word(spec.block.word(), *type)) slot.spec = &spec;
  }
  if (type && slot.spec == nullptr)
    entry["type"].error(
        fmt::format("unknown node type {}{}", json::quoted(*type), did_you_mean(*type, types)),
        Code::Unknown);
}

GraphLowering::Slot* GraphLowering::source_of(const Entry& port) {
  const auto found =
      is_wire(port) ? by_id_.find(lower_case(split(port.value()->text, '.')[0])) : by_id_.end();
  return found == by_id_.end() ? nullptr : found->second;
}

Signal GraphLowering::connect(const Entry& entry) {
  if (!is_wire(entry)) return constant(entry);
  const std::string& text = entry.value()->text;
  const Slot* source = source_of(entry);
  std::vector<std::string_view> names;
  if (source == nullptr) {
    for (const Slot& slot : slots_) {
      if (job_.diagnostics().full() || names.size() == 2000) break;
      names.emplace_back(slot.id);
    }
    entry.error(fmt::format("there is no node {}{}", json::quoted(text),
                            did_you_mean(text.substr(0, text.find('.')), names)),
                Code::Unresolved);
    return broken();
  }
  const std::size_t dot = text.find('.');
  for (const auto& [name, signal] : source->ports) {
    if (dot == std::string::npos || same_word(name, std::string_view(text).substr(dot + 1))) return signal;
    names.emplace_back(name);
  }
  if (!names.empty())
    entry.error(fmt::format("node '{}' has no such output (it has {})", source->id, fmt::join(names, ", ")),
                Code::Unresolved);
  return broken();
}

void GraphLowering::connect_inputs(const NodeSpec& spec, GraphNode& node) {
  for (const PortSpec& port : ports_of(spec)) {
    const Entry entry = node.entry[port.name];
    if (entry.absent() && port.optional) continue;
    const Signal& signal = node.inputs[std::string(port.name)] =
        entry.require("must be connected") ? connect(entry) : broken();
    if (signal.is_colour && port.gray_only)
      entry.error("this port takes gray, not color; put a grayscale or split node before it");
  }
}

void GraphLowering::lower(Slot& slot) {
  if (slot.spec == nullptr || job_.exhausted) return;
  // A node deep in sub-graphs costs more, since its id and its callers are copied and searched.
  job_.steps += 4 + (caller_ != nullptr ? caller_->id.size() / 16 : 0);
  if (std::max(job_.steps, job_.builder.nodes().size()) > Job::kBudget) {
    job_.exhausted = true;
    slot.entry.error("the graph expands past 500,000 operations", Code::Limit);
    return;
  }
  const NodeSpec& spec = *slot.spec;
  std::string keys = fmt::format("id type {}", spec.own_keys);
  for (const PortSpec& port : ports_of(spec)) keys += fmt::format(" {}", port.name);
  Block& settings = keep({.spec = &spec.block, .name = slot.id, .span = slot.entry.span()});
  for (const schema::FieldSpec& field : spec.block.fields) {
    keys += fmt::format(" {}", field.name);
    const Entry entry = slot.entry[field.name];
    if (field.fallback == schema::kRequired) entry.require();
    if (!entry.absent()) settings.fields.push_back(read_setting(field, entry));
  }
  slot.entry.object_of(keys);
  GraphNode node{*this,    job_, canvas_, slot.entry, (caller_ != nullptr ? caller_->id + "/" : "") + slot.id,
                 settings, {}};
  connect_inputs(spec, node);
  warn_of_idle_settings(node, root_);
  slot.ports = spec.lower(node);
  if (!settings.is(kSubgraphNode)) pass_on_green(node, slot.ports);
  if (spec.is_per_pixel) pass_on_detail(spec, node, slot.ports);
  for (const auto& [port, signal] : slot.ports)
    job_.offer_preview(node.id, port, signal.colour, signal.is_colour);
}

/// Depth first without recursion, since a chain of nodes may be very long.
void GraphLowering::lower_with_sources(Slot& first) {
  std::vector<std::pair<Slot*, Entries>> path;
  const auto open = [&path](Slot& slot) {
    slot.state = Slot::State::Open;
    Entries wires = wires_of(slot.entry, slot.spec);
    std::ranges::reverse(wires);
    path.emplace_back(&slot, std::move(wires));
  };
  open(first);
  while (!path.empty()) {
    auto& [slot, wires] = path.back();
    if (wires.empty()) {
      lower(*slot);
      slot->state = Slot::State::Done;
      path.pop_back();
      continue;
    }
    const Entry wire = wires.back();
    wires.pop_back();
    Slot* source = source_of(wire);
    if (source == nullptr || source->state == Slot::State::Done) continue;
    if (source->state == Slot::State::Waiting) {
      open(*source);
    } else if (!job_.diagnostics().full()) {
      std::string chain;
      for (auto at = std::ranges::find(path, source, &std::pair<Slot*, Entries>::first);
           at != path.end() && chain.size() < 400; ++at)
        chain += at->first->id + " -> ";
      wire.error(fmt::format("the nodes form a cycle: {}{}", chain, source->id), Code::Cycle);
    }
  }
}

void GraphLowering::run() {
  if (!asset_.graph()->readable) return;
  const Entry nodes = Entry(*asset_.document->json, job_.diagnostics())["nodes"];
  const auto items = nodes.require() ? nodes.items() : std::nullopt;
  for (const Entry& item : items.value_or(Entries())) declare(item);
  for (Slot& slot : slots_) {
    if (slot.state == Slot::State::Waiting) lower_with_sources(slot);
  }
  const bool all_known = std::ranges::all_of(slots_, &Slot::spec);
  if (items && all_known && !job_.exhausted && results().empty())
    nodes.error("a graph needs an output node", Code::Missing);
}

std::vector<GraphLowering::Result> GraphLowering::results() const {
  std::vector<Result> found;
  for (const Slot& slot : slots_) {
    if (slot.spec != nullptr && slot.spec->block.kind == AnyKind(kOutputNode) && !slot.ports.empty())
      found.push_back({slot.id, slot.entry, slot.ports[0].second});
  }
  return found;
}

}  // namespace tilewright
