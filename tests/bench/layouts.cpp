// The generator, from a Map whose rooms have been measured to the text of a layout.
#include <cmath>

#include "geometry/blueprint.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {
namespace {

/// The library's rooms, with one lock for each fifteen.
void write_delve(int rooms, int side) {
  write("sized.recipe", fmt::format("Map\n extends = delve/legend\n Symbol\n  keys = \"Gk\"\n  Marker Lock\n "
                                    "Generate\n  size = I2({0}, {0})\n"
                                    "  Room Start\n   map = delve/entrance\n"
                                    "  Room Any\n   map = delve/hall, delve/gallery, delve/cell, "
                                    "delve/store, delve/crossing, delve/bend\n   count = {1}\n"
                                    "  Room Safe\n   map = delve/treasury\n   count = {2}\n   Lock\n    gate "
                                    "= \"G\"\n    key = \"k\"\n",
                                    side, rooms - 1 - rooms / 15, rooms / 15));
}

/// The mean over ten seeds, in milliseconds.
double time_of(const std::string& file, bool must_fit) {
  constexpr int kSeeds = 10;
  Project project(folder_reader(scratch()));
  Report report;
  const Generator generator(project, project.open(file, report)->assets.at(0), report);
  const auto lay_out = [&] {
    for (int seed = 1; seed <= kSeeds; ++seed) {
      if (generator.generate(seed).has_value() != must_fit)
        throw std::runtime_error(file + ": " + report.diagnostics.format());
    }
  };
  return best_of(must_fit ? 5 : 1, lay_out) / kSeeds;
}

}  // namespace

void layouts() {
  fmt::print("  delve: {:.2f} ms\n", time_of("delve.recipe", true));
  double before = 0;
  for (const int rooms : {30, 300, 3000}) {
    write_delve(rooms, static_cast<int>(std::sqrt(rooms * 85.0)));
    const double time = time_of("sized.recipe", true);
    fmt::print("  {} rooms: {:.2f} ms{}\n", rooms, time,
               before > 0 ? fmt::format(", {:.1f}x", time / before) : "");
    before = time;
  }
  for (const int rooms : {30, 3000}) {
    write_delve(rooms, static_cast<int>(std::sqrt(rooms * 20.0)));
    fmt::print("  refusing {} rooms that do not fit: {:.0f} ms\n", rooms, time_of("sized.recipe", false));
  }
  const double one = cost_of("tilewright build delve.recipe -o out --no-cache", 1).milliseconds;
  const double twenty =
      cost_of("tilewright build delve.recipe --seeds 1..20 -o out --no-cache", 1).milliseconds;
  fmt::print("  building delve: {:.0f} ms; twenty seeds take {:.1f}x as long\n", one, twenty / one);
}

}  // namespace tilewright::bench
