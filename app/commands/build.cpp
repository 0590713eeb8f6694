#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/progress_bar.hpp"
#include "app/reach.hpp"
#include "pipeline/folder_build.hpp"

namespace tilewright::app {
namespace {

std::string count_of_assets(std::size_t count) {
  return fmt::format("{} asset{}", count, count == 1 ? "" : "s");
}

BuildSummary update_output(Session& session) {
  const Arguments& arguments = session.arguments();
  FolderOptions output = arguments.folder;
  output.folder = arguments.output;
  output.force = arguments.force;
  output.use_cache = !arguments.no_cache;
  PlanReview idle_options{[&](const PlannedBuild& plan) {
    report_idle_options(session, {arguments, plan.compiled, plan.options.file_set.get()});
  }};
  for (const GivenOption& option : arguments.given) idle_options.signature += option.name;
  const ProgressBar bar;
  return update_folder(session, output, session.build_options(), idle_options);
}

}  // namespace

void build(Session& session) {
  const Arguments& arguments = session.arguments();
  if (Project::is_source(arguments.folder.depfile.string()))
    throw UsageError(fmt::format("--depfile {} has the name of a source", arguments.folder.depfile.string()));
  const BuildSummary summary = update_output(session);
  if (session.failed()) return;
  const std::string folder = arguments.output.string();
  if (summary.built == 0) {
    print_out(
        fmt::format("nothing to do: {} up to date in {}\n", count_of_assets(summary.up_to_date), folder));
  } else {
    print_out(fmt::format("built {}: {} files in {}{}\n", count_of_assets(summary.built), summary.files,
                          folder,
                          summary.up_to_date == 0 ? "" : fmt::format("; {} up to date", summary.up_to_date)));
  }
}

}  // namespace tilewright::app
