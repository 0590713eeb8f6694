#include <nlohmann/json.hpp>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/reach.hpp"
#include "grammar/text.hpp"
#include "pipeline/atlas/repak_file.hpp"
#include "pipeline/folder_build.hpp"

namespace tilewright::app {

void validate(Session& session) {
  const BuildOptions options = session.build_options();
  std::size_t assets = 0;
  for (const Session::Found& map :
       session.set_aside([](std::string_view name) { return lower_case(name).ends_with(".json"); }, false))
    assets += read_repak_file(session, map.file).size();
  const PlannedBuild plan = plan_sources(session, session.inputs(), options);
  assets += plan.assets.size();
  report_idle_options(session, {session.arguments(), plan.compiled, options.file_set.get()});
  if (!session.arguments().json) return;
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const Diagnostic& diagnostic : session.diagnostics().sorted()) {
    list.push_back({{"severity", diagnostic.is_error() ? "error" : "warning"},
                    {"code", diagnostic.code_name()},
                    {"message", diagnostic.message},
                    {"file", diagnostic.file},
                    {"line", diagnostic.line},
                    {"column", diagnostic.column},
                    {"length", diagnostic.mark_length}});
    if (!diagnostic.path.empty()) list.back()["path"] = diagnostic.path;
  }
  const nlohmann::ordered_json report{
      {"valid", !session.failed()}, {"assets", assets}, {"diagnostics", list}};
  print_out(report.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n");
}

}  // namespace tilewright::app
