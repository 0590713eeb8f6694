#include <fmt/format.h>

#include <algorithm>

#include "app/builder.hpp"
#include "app/cache/build_cache.hpp"
#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/output/depfile.hpp"
#include "app/reach.hpp"

namespace tilewright::app {
namespace {

std::string assets(std::size_t count) { return fmt::format("{} asset{}", count, count == 1 ? "" : "s"); }

/// An unchanged depfile is left alone.
void write_depfile(const Session& session, Staging& staging) {
  const Arguments& arguments = session.arguments();
  if (arguments.depfile.empty()) return;
  const std::string rule = depfile(
      arguments.depfile_target.empty() ? arguments.output : arguments.depfile_target, session.files_read());
  if (digest_of_file(arguments.depfile) != digest_of(rule))
    staging.write(arguments.depfile, rule, Name::Given);
}

}  // namespace

void build(Session& session) {
  const Arguments& arguments = session.arguments();
  if (Project::is_source(arguments.depfile))
    throw UsageError(fmt::format("--depfile {} has the name of a source", arguments.depfile));
  const Target& target = target_of(arguments);
  Options options = session.options();
  options.green_as_authored = arguments.normal_green.empty();
  if (target.unity_mask) options.usages.push_back(Usage::UnityMask);
  if (arguments.normal_green.empty() ? target.green_down : arguments.normal_green == "down")
    options.usages.push_back(Usage::NormalGreenDown);

  BuildCache cache(session);
  if (const std::optional<std::size_t> count = cache.replay_run()) {
    if (!arguments.depfile.empty()) {
      Staging staging(session.staging_options());
      write_depfile(session, staging);
      staging.commit();
    }
    print_out(fmt::format("nothing to do: {} up to date in {}\n", assets(*count), arguments.output));
    return;
  }
  const std::deque<Work> list = plan_work(session, session.inputs(), options);
  if (session.failed()) return;
  report_idle_options(session, list, arguments.format);
  std::map<std::string, AssetRecord> records = cache.plan(list);
  Staging staging(session.staging_options(cache.scratch()));
  write_depfile(session, staging);
  const std::size_t depfiles = staging.size();
  const std::size_t built = build_assets(session, list, records, staging);
  const std::size_t files = staging.size() - depfiles;
  const std::size_t kept = records.size() - built;
  cache.save(std::move(records), staging);
  staging.commit();
  print_out(fmt::format("built {}: {} files in {}{}\n", assets(built), files, arguments.output,
                        kept == 0 ? "" : fmt::format("; {} up to date", kept)));
}

}  // namespace tilewright::app
