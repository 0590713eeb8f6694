#include "app/execute.hpp"

#include "app/console.hpp"
#include "app/progress_bar.hpp"
#include "app/watch.hpp"
#include "runtime/platform.hpp"

namespace tilewright::app {
namespace {

struct Outcome {
  int status = 0;
  std::string failure;
};

Outcome attempt(const Command& command, Session& session) try {
  command(session);
  return {};
} catch (const UsageError& error) {
  return {2, error.what()};
} catch (const ReplacementRefused& error) {
  return {1, std::string(error.what()) + ". Move what is in the way, or pass --force"};
} catch (const std::bad_alloc&) {
  return {1, "out of memory"};
} catch (const std::runtime_error& error) {
  return {1, error.what()};
}

int run_once(const Command& command, Session& session) {
  const auto [status, failure] = attempt(command, session);
  print_diagnostics(session.diagnostics());
  if (status != 0) print_error(failure);
  return status == 0 && session.failed() ? 1 : status;
}

}  // namespace

int execute(const Command& command, const Arguments& arguments) {
  platform::survive_file_size_limit();
  platform::on_stop_request([] {
    Staging::abandon_all();
    ProgressBar::clear_line();
  });
  std::optional<Watch> watch;
  if (arguments.watch) watch.emplace(arguments);
  while (true) {
    if (watch) watch->begin_run();
    Session session(arguments);
    const int status = run_once(command, session);
    if (!watch || status == 2) return status;
    print_note(status == 0 ? "done; watching for changes" : "watching for changes");
    watch->wait(session.files_read(), status != 0);
  }
}

}  // namespace tilewright::app
