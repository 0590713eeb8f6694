#pragma once
#include <map>
#include <string>
#include <vector>

/// Inputs at the edges of what is allowed. The tests check their outcome, and the benchmarks their cost.
namespace tilewright::test {

struct Extreme {
  std::string name;
  std::string refusal;  ///< Part of the message; empty for input that must build.
  /// The file to build is the one whose name starts with `main.`.
  std::map<std::string, std::string> files;
  std::string options;
  std::string set_up;  ///< A shell command, for files too large to hold.

  /// A shell command that builds it within 4 GiB of address space.
  [[nodiscard]] std::string command() const;
};

/// One input past each limit that the manual states.
std::vector<Extreme> past_the_limits();
std::vector<Extreme> awkward_but_allowed();

}  // namespace tilewright::test
