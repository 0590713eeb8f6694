#include <nlohmann/json.hpp>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/reach.hpp"
#include "app/repak_file.hpp"
#include "app/work_list.hpp"
#include "grammar/text.hpp"

namespace tilewright::app {

void validate(Session& session) {
  using Json = nlohmann::ordered_json;
  const Options options = session.options();
  std::size_t assets = 0;
  for (const Session::Found& map :
       session.set_aside([](std::string_view name) { return lower_case(name).ends_with(".json"); }, false))
    assets += read_repak_file(session, map.file).size();
  const std::deque<Work> work = plan_work(session, session.inputs(), options);
  assets += work.size();
  report_idle_options(session, work);
  if (!session.arguments().json) return;
  Json list = Json::array();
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
  const Json report{{"valid", !session.failed()}, {"assets", assets}, {"diagnostics", list}};
  print_out(report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace tilewright::app
