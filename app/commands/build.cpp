#include <fmt/format.h>

#include <algorithm>

#include "app/builder.hpp"
#include "app/cache/build_cache.hpp"
#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/depfile.hpp"

namespace tilewright::app {
namespace {

std::string assets(std::size_t count) { return fmt::format("{} asset{}", count, count == 1 ? "" : "s"); }

/// An unchanged depfile is left alone.
void write_depfile(const Session& session) {
  const Arguments& arguments = session.arguments();
  if (arguments.depfile.empty()) return;
  std::set<std::filesystem::path> inputs = session.files_read();
  const std::string rule =
      depfile(arguments.depfile_target.empty() ? arguments.output : arguments.depfile_target, inputs);
  if (std::filesystem::is_regular_file(arguments.depfile) &&
      read_file(arguments.depfile, rule.size()) == rule)
    return;
  Staging staging(std::move(inputs));
  staging.write(arguments.depfile, rule);
  staging.commit();
}

}  // namespace

void build(Session& session) {
  const Arguments& arguments = session.arguments();
  const Target& target = *std::ranges::find(kTargets, arguments.target, &Target::name);
  Options options = session.options();
  if (target.unity_mask) options.usages.push_back(Usage::UnityMask);
  if (arguments.normal_green.empty() ? target.green_down : arguments.normal_green == "down")
    options.usages.push_back(Usage::NormalGreenDown);

  BuildCache cache(session);
  if (const std::optional<std::size_t> count = cache.replay_run()) {
    write_depfile(session);
    print_out(fmt::format("nothing to do: {} up to date in {}\n", assets(*count), arguments.output));
    return;
  }
  const std::deque<Work> list = plan_work(session, session.inputs(), options);
  if (session.failed()) return;
  std::map<std::string, AssetRecord> records = cache.plan(list);
  Staging staging(session.files_read(), cache.scratch());
  const std::size_t built = build_assets(session, target, list, records, staging);
  const std::size_t files = staging.size();
  const std::size_t kept = records.size() - built;
  cache.save(std::move(records), staging);
  staging.commit();
  write_depfile(session);
  print_out(fmt::format("built {}: {} files in {}{}\n", assets(built), files, arguments.output,
                        kept == 0 ? "" : fmt::format("; {} up to date", kept)));
}

}  // namespace tilewright::app
