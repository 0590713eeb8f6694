// The functions of tilewright.hpp, on top of the parts that the command uses too.
#include "compiler/project/configure.hpp"
#include "pipeline/files/run.hpp"
#include "pipeline/folder_build.hpp"
#include "pipeline/output/folder_sink.hpp"
#include "tilewright.hpp"

namespace tilewright {
namespace {

void make_all(const BuildPlan& plan, Sink& sink) {
  if (plan.report.diagnostics.has_errors())
    throw Error("the build has errors:\n" + plan.report.diagnostics.format());
  AssetRecords none_made;
  make_files(*plan.work, none_made, sink);
}

}  // namespace

BuildPlan plan_build(Baker& baker, const std::vector<BuildInput>& inputs, const BuildOptions& options) {
  BuildPlan plan;
  std::vector<Input> found;
  for (const auto& [alias, overrides] : inputs) {
    const std::optional<Asset> declared = baker.project().resolve(alias, {}, Wanted::Anything, plan.report);
    if (!declared) continue;
    found.push_back({&baker, configured(*declared, overrides, plan.report.diagnostics)});
    baker.project().substitute(found.back().asset);
  }
  plan.work = std::make_shared<const PlannedBuild>(plan_files(found, options));
  for (const CompiledAsset& asset : plan.work->compiled) plan.report.add(asset.compilation);
  plan.report.diagnostics.add(plan.work->clashes);
  for (const PlannedAsset& asset : plan.work->assets) {
    if (asset.is_wanted) plan.files.insert(plan.files.end(), asset.files.begin(), asset.files.end());
  }
  return plan;
}

BuiltFiles run_build(const BuildPlan& plan) {
  MemorySink sink;
  make_all(plan, sink);
  return std::move(sink).files();
}

void run_build(const BuildPlan& plan, const std::filesystem::path& folder, bool force) {
  StagingOptions options{.force = force};
  for (const CompiledAsset& asset : plan.work->compiled) {
    const std::string& root = asset.baker->project().reader().prefix;
    for (const std::string& path : asset.compilation.dependencies)
      options.inputs.insert(real_path(root + path));
  }
  Staging staging(std::move(options));
  FolderSink sink(staging, folder);
  make_all(plan, sink);
  staging.commit();
}

BuildSummary build_folder(const SourceOptions& sources, const FolderOptions& output,
                          const BuildOptions& options) {
  Sources found(sources, output.folder);
  return update_folder(found, output, options, {});
}

Palette read_palette(const std::filesystem::path& file, Diagnostics& diagnostics) {
  Sources reader({}, {});
  Palette palette = reader.read_palette(file);
  diagnostics.add(reader.diagnostics());
  return palette;
}

}  // namespace tilewright
