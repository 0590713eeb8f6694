#pragma once
#include "app/execute.hpp"

namespace tilewright::app {

/// Runs the command. Returns 0 when done, 1 for bad input or failed output, and 2 for bad usage.
/// `studio` is what that command does.
int run(int argc, const char* const* argv, const Command& studio);

}  // namespace tilewright::app
