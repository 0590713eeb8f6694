#pragma once
#include <functional>
#include "app/session.hpp"

namespace tilewright::app {

using Command = std::function<void(Session&)>;

/// Runs a command, prints its problems and returns the exit status. With `--watch` it runs it again after
/// each change to a file that it read, and never returns.
int execute(const Command& command, const Arguments& arguments);

}  // namespace tilewright::app
