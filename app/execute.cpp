#include "app/execute.hpp"

#include "app/console.hpp"
#include "app/watch.hpp"

namespace tilewright::app {
namespace {

int run_once(Command command, Session& session) {
  int status = 0;
  std::string failure;
  try {
    command(session);
  } catch (const UsageError& error) {
    std::tie(status, failure) = std::pair(2, error.what());
  } catch (const std::bad_alloc&) {
    std::tie(status, failure) = std::pair(1, "out of memory");
  } catch (const std::runtime_error& error) {
    std::tie(status, failure) = std::pair(1, error.what());
  }
  print_diagnostics(session.diagnostics());
  if (status != 0) print_error(failure);
  return status == 0 && session.failed() ? 1 : status;
}

}  // namespace

int execute(Command command, const Arguments& arguments) {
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
