#include "app/console.hpp"

#include <cstdlib>
#include <iostream>

#include "grammar/text.hpp"
#include "runtime/platform.hpp"

namespace tilewright::app {
namespace {

bool in_colour() { return platform::errors_go_to_terminal() && std::getenv("NO_COLOR") == nullptr; }

}  // namespace

void print_out(std::string_view text) {
  if (!(std::cout << text << std::flush)) throw Error("cannot write to standard output");
}

void print_note(std::string_view message) { std::cerr << printable(message) + "\n"; }

void print_error(std::string_view message) {
  std::cerr << (in_colour() ? "\x1b[1;31merror\x1b[0m: " : "error: ") + printable(message) + "\n";
}

void print_diagnostics(const Diagnostics& diagnostics) { std::cerr << diagnostics.format(in_colour()); }

}  // namespace tilewright::app
