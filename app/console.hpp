#pragma once
#include <string_view>

#include "grammar/diagnostic.hpp"

namespace tilewright::app {

/// Results go to standard output, and all else to standard error, in colour on a terminal.
void print_out(std::string_view text);
void print_note(std::string_view message);
void print_error(std::string_view message);
void print_diagnostics(const Diagnostics& diagnostics);

}  // namespace tilewright::app
