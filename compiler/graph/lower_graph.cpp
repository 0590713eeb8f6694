// A graph as an asset: its output nodes become the channels.
#include <fmt/format.h>

#include <filesystem>

#include "compiler/graph/lowering.hpp"
#include "compiler/stack/paint.hpp"

namespace tilewright {
namespace {

void assign(OutputUsage usage, const Signal& signal, Channels& channels) {
  const Colour& colour = signal.colour;
  switch (usage) {
    case OutputUsage::BaseColor: channels.colour = colour.encoded ? cleared(colour) : colour; break;
    case OutputUsage::Emissive: channels.emissive = colour; break;
    case OutputUsage::Normal: {
      // A normal map is numbers, so a painted one is taken as it is encoded.
      const ir::Value up = signal.green_down ? 1 - colour.g * 2 : colour.g * 2 - 1;
      channels.normal = Normal{colour.r * 2 - 1, up, colour.b * 2 - 1, colour.a};
      break;
    }
    case OutputUsage::Roughness: channels.roughness = colour.r; break;
    case OutputUsage::Metalness: channels.metalness = colour.r; break;
    case OutputUsage::Occlusion: channels.occlusion = colour.r; break;
    case OutputUsage::Height: channels.height = colour.r; break;
    case OutputUsage::Opacity: channels.opacity = colour.r; break;
    case OutputUsage::Mask: channels.mask = colour.r; break;
  }
}

bool takes_colour(OutputUsage usage) {
  return usage == OutputUsage::BaseColor || usage == OutputUsage::Emissive || usage == OutputUsage::Normal;
}

}  // namespace

Lowered lower_graph(const Asset& asset, Job& job) {
  const Graph& graph = *asset.graph();
  const Entry root(*asset.document->json, job.diagnostics());
  job.result.info.name = std::filesystem::path(asset.alias).filename().string();
  Lowered lowered =
      lower_graph_on(asset, job, job.canvas(graph.size[0], graph.size[1], graph.wrap, root["size"].span()));
  job.result.info.green_down = lowered.green_down;
  if (!job.options.field.empty()) lowered.channels.picture = job.shown_preview(asset.document->source.name());
  return lowered;
}

Lowered lower_graph_on(const Asset& asset, Job& job, const ir::Canvas& canvas) {
  const Graph& graph = *asset.graph();
  GraphLowering lowering(asset, job, canvas, graph.seed, nullptr);
  lowering.run();

  static const schema::FieldSpec kUsage = choice_setting(key::node::kUsage);
  Lowered lowered{canvas, {}, graph.size, graph.seed};
  for (const GraphLowering::Result& result : lowering.results()) {
    const Entry entry = result.entry["usage"];
    const Field usage =
        entry.require("is required outside a sub-graph") ? lowering.read_setting(kUsage, entry) : Field{};
    if (!usage.given) continue;
    if (const auto [first, added] = lowered.nodes.try_emplace(usage.text, result.id); !added) {
      entry.error(fmt::format("node '{}' already gives {}", first->second, usage.text), Code::Duplicate);
    }
    const auto chosen = static_cast<OutputUsage>(usage.choice);
    if (result.signal.is_colour && !takes_colour(chosen))
      result.entry["in"].error(fmt::format("{} takes gray, not color", usage.text));
    assign(chosen, result.signal, lowered.channels);
    if (chosen == OutputUsage::Normal) lowered.green_down = result.signal.green_down;
  }
  return lowered;
}

}  // namespace tilewright
