#include "compiler/compile.hpp"

#include <algorithm>

#include "compiler/footprint.hpp"
#include "compiler/graph/lowering.hpp"
#include "compiler/job.hpp"
#include "compiler/project/configure.hpp"
#include "compiler/recipe/lower.hpp"
#include "compiler/stack/paint.hpp"

namespace tilewright {
namespace {

Lowered lower(const Asset& asset, Job& job) {
  switch (asset.kind()) {
    case AssetKind::Material: return lower_material(*asset.root(), job);
    case AssetKind::Sdf: return lower_sdf(*asset.root(), job);
    case AssetKind::Graph: return lower_graph(asset, job);
    case AssetKind::Texture: return lower_stack(asset, job);
    case AssetKind::Tile: return lower_tile(asset, job);
    case AssetKind::Map:
    case AssetKind::TerrainMap: break;
  }
  throw std::logic_error("a map has no plan to lower");
}

}  // namespace

Compilation Compiler::compile(const Asset& declared, const Options& options) const {
  Compilation result;
  result.add(*declared.document);
  result.parameters = declared.parameters;
  const Asset asset = configured(declared, options.overrides, result.diagnostics);
  if (asset.kind() == AssetKind::Map) {
    result.diagnostics.report(Code::BadValue, asset.root()->span,
                              "a Map has no picture of its own; use 'preview' or 'build'");
    return result;
  }
  if (asset.kind() == AssetKind::TerrainMap) {
    compile_terrains(asset, options, result);
    return result;
  }
  Job job{project_, options, result, lower_graph_on};
  const Lowered lowered = lower(asset, job);
  if (result.diagnostics.has_errors()) return result;

  result.info.coverage = footprint_of(asset).coverage;

  result.info.emission_strength = lowered.channels.emission_strength;
  std::vector<Usage> usages = options.usages;
  if (options.green_as_authored && result.info.green_down &&
      std::ranges::count(usages, Usage::NormalGreenDown) == 0)
    usages.push_back(Usage::NormalGreenDown);
  std::vector<ir::Id> roots;
  for (const Usage usage : usages) {
    if (const std::optional<ir::Value> image = pack(usage, lowered.channels, lowered.canvas)) {
      roots.push_back(image->id);
      const auto node = lowered.nodes.find(std::string(name_of(usage)));
      result.outputs.push_back({usage, 0, node != lowered.nodes.end() ? node->second : ""});
    }
  }
  for (const Job::Preview& preview : job.previews) {
    if (!options.preview_every_node) break;
    roots.push_back(pack(Usage::Picture, {.picture = preview.colour}, lowered.canvas)->id);
    result.node_images.push_back({preview.node, preview.port, 0});
  }
  Plan& plan = result.plan.emplace(
      make_plan(job.builder.nodes(), roots, static_cast<int>(result.externals.size()), options.plan_budget));
  std::erase_if(result.externals, [&plan](const External& external) { return !plan.reads(external.image); });
  plan.base_width = lowered.base_size[0];
  plan.base_height = lowered.base_size[1];
  plan.bake_level_offset = options.bake_level_offset;
  plan.frames = lowered.frames;
  plan.seed = lowered.seed;
  for (std::size_t i = 0; i < result.outputs.size(); ++i) result.outputs[i].image = plan.outputs[i];
  for (std::size_t i = 0; i < result.node_images.size(); ++i)
    result.node_images[i].image = plan.outputs[result.outputs.size() + i];
  return result;
}

}  // namespace tilewright
