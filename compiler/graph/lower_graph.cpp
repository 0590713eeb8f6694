// A graph as an asset: its output nodes become the channels.
#include <fmt/format.h>

#include <filesystem>

#include "compiler/graph/lowering.hpp"
#include "compiler/stack/paint.hpp"

namespace tilewright {
namespace {

void assign(const std::string& usage, const Signal& signal, const Entry& entry, Channels& channels) {
  const Colour& colour = signal.colour;
  if (usage == "baseColor") {
    channels.colour = colour.encoded ? cleared(colour) : colour;
  } else if (usage == "emissive") {
    channels.emissive = colour;
  } else if (usage == "normal") {
    // A normal map is numbers, so a painted one is taken as it is encoded.
    const ir::Value up = signal.green_down ? 1 - colour.g * 2 : colour.g * 2 - 1;
    channels.normal = Normal{colour.r * 2 - 1, up, colour.b * 2 - 1, colour.a};
  } else {
    static const std::map<std::string_view, std::optional<ir::Value> Channels::*> kGray{
        {"roughness", &Channels::roughness}, {"metalness", &Channels::metalness},
        {"occlusion", &Channels::occlusion}, {"height", &Channels::height},
        {"opacity", &Channels::opacity},     {"mask", &Channels::mask}};
    if (signal.is_colour) entry["in"].error(fmt::format("{} takes gray, not color", usage));
    channels.*kGray.at(usage) = colour.r;
  }
}

}  // namespace

Lowered lower_graph(const Asset& asset, Job& job) {
  const Graph& graph = *asset.graph;
  const Entry root(*asset.document->json, job.diagnostics());
  job.result.info.name = std::filesystem::path(asset.alias).filename().string();
  const ir::Canvas canvas =
      job.canvas(graph.size[0], graph.size[1], wrap_of({.text = graph.wrap}), root["size"].span());
  GraphLowering lowering(asset, job, canvas, graph.seed, nullptr);
  lowering.run();

  static const schema::FieldSpec kUsage =
      choice_setting("usage", "baseColor emissive normal roughness metalness occlusion height opacity mask");
  Lowered lowered{canvas, {}, graph.size, graph.seed};
  for (const GraphLowering::Result& result : lowering.results()) {
    const Entry entry = result.entry["usage"];
    const Field usage =
        entry.require("is required outside a sub-graph") ? lowering.read_setting(kUsage, entry) : Field{};
    if (!usage.given) continue;
    if (const auto [first, added] = lowered.nodes.try_emplace(usage.text, result.id); !added) {
      entry.error(fmt::format("node '{}' already gives {}", first->second, usage.text), Code::Duplicate);
    }
    assign(usage.text, result.signal, result.entry, lowered.channels);
    if (usage.text == "normal") job.result.info.green_down = result.signal.green_down;
  }
  if (!job.options.field.empty()) lowered.channels.picture = job.shown_preview(asset.document->source.name());
  return lowered;
}

}  // namespace tilewright
