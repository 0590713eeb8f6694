#pragma once

namespace tilewright::app {

/// Runs the command. Returns 0 when done, 1 for bad input or failed output, and 2 for bad usage.
int run(int argc, const char* const* argv);

}  // namespace tilewright::app
