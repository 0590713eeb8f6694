#include "pipeline/folder_build.hpp"

#include "pipeline/cache/build_cache.hpp"
#include "pipeline/files/run.hpp"
#include "pipeline/output/depfile.hpp"
#include "pipeline/output/folder_sink.hpp"

namespace tilewright {
namespace {

/// An unchanged depfile is left alone.
void write_depfile(const Sources& sources, const FolderOptions& output, Staging& staging) {
  if (output.depfile.empty()) return;
  const std::string rule = depfile(
      output.depfile_target.empty() ? output.folder.string() : output.depfile_target, sources.files_read());
  if (digest_of_file(output.depfile) != digest_of(rule)) staging.write(output.depfile, rule, Name::Given);
}

}  // namespace

PlannedBuild plan_sources(Sources& sources, std::span<const Input> inputs, const BuildOptions& options) {
  PlannedBuild plan = plan_files(inputs, options);
  sources.add(plan.compiled);
  for (const Diagnostic& clash : plan.clashes.sorted()) sources.report(clash);
  return plan;
}

BuildSummary update_folder(Sources& sources, const FolderOptions& output, const BuildOptions& options,
                           const PlanReview& review) {
  std::optional<BuildCache> cache;
  if (output.use_cache) cache.emplace(sources, output.folder, options, review.signature);
  if (const std::optional<std::size_t> count = cache ? cache->replay_run() : std::nullopt) {
    if (!output.depfile.empty()) {
      Staging staging({.inputs = sources.files_read(), .force = output.force});
      write_depfile(sources, output, staging);
      staging.commit();
    }
    return {.diagnostics = sources.diagnostics(), .up_to_date = *count};
  }

  const PlannedBuild plan = plan_sources(sources, sources.inputs(), options);
  if (sources.failed()) return {sources.diagnostics()};
  if (review.review) review.review(plan);

  AssetRecords records = cache ? cache->up_to_date(plan) : AssetRecords();
  BuildSummary summary{.diagnostics = sources.diagnostics(), .up_to_date = records.size()};
  Staging staging({sources.files_read(), cache ? cache->scratch() : "", output.force});
  write_depfile(sources, output, staging);
  const std::size_t depfiles = staging.size();
  FolderSink sink(staging, output.folder);
  summary.built = make_files(plan, records, sink, cache ? cache->earlier_bakes() : AssetRecords());
  summary.files = staging.size() - depfiles;
  if (cache) cache->save(std::move(records), staging);
  staging.commit();
  return summary;
}

}  // namespace tilewright
