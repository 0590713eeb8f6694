// The command as a whole: starting and refusing.
#include <algorithm>
#include <span>

#include "tests/bench/bench.hpp"
#include "tests/support/extremes.hpp"

namespace tilewright::bench {

void start() {
  const double empty = cost_of("/bin/true", 300).milliseconds;
  const double ours = cost_of("tilewright --version", 300).milliseconds;
  fmt::print("  tilewright --version takes {:.1f} ms more than an empty program's {:.1f} ms\n", ours - empty,
             empty);
}

void limits() {
  for (const bool refused : {true, false}) {
    std::vector<std::pair<Cost, std::string>> costs;
    for (const test::Extreme& extreme : refused ? test::past_the_limits() : test::awkward_but_allowed()) {
      std::filesystem::remove_all(scratch());
      for (const auto& [name, text] : extreme.files) write(name, text);
      if (!extreme.set_up.empty()) cost_of(extreme.set_up, 1);
      costs.emplace_back(cost_of(extreme.command() + " 2>/dev/null", 1, refused ? 1 : 0), extreme.name);
    }
    std::ranges::sort(costs, std::greater(), [](const auto& each) { return each.first.milliseconds; });
    fmt::print("  the slowest of {} inputs that {}:\n", costs.size(),
               refused ? "are refused" : "are awkward but build");
    for (const auto& [cost, name] : std::span(costs).first(3))
      fmt::print("    {:.0f} ms: {}\n", cost.milliseconds, name);
  }
}

}  // namespace tilewright::bench
