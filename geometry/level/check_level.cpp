#include "geometry/level/check_level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "geometry/level/light_budget.hpp"
#include "geometry/level/wall_runs.hpp"

namespace tilewright {
namespace {

/// The cells that share a fault.
struct Cells {
  Step first;
  int count = 0;

  void add(Step cell) {
    if (count++ == 0) first = cell;
  }
  [[nodiscard]] std::string text() const {
    return fmt::format("{}column {} of row {}",
                       count == 1 ? "" : fmt::format("{} cells, the first in ", count), first.x, first.z);
  }
};

/// Why a Fixture cannot show as it should in this cell, or "".
std::string_view fault_of(const TileModel& fixture, const Level& level, Step cell) {
  const CellType& type = level.at(cell.x, cell.z);
  if (!type.solid) {
    if (fixture.host == Host::Ceiling && type.ceiling == nullptr) return "has no ceiling to hang from";
    return fixture.host == Host::Wall ? "is for a wall, but lies on the floor of an open cell" : "";
  }
  const auto is_open = [&](Step step) { return !level.at(cell.x + step.x, cell.z + step.z).solid; };
  if (std::ranges::none_of(kHeadings, is_open)) return "is buried, with no open cell beside it";
  return fixture.host == Host::Floor     ? "is for a floor, but its cell is solid"
         : fixture.host == Host::Ceiling ? "is for a ceiling, but its cell is solid"
                                         : "";
}

}  // namespace

void check_level(const Level& level, bool limits_lights, const std::function<Span(int, int)>& locate,
                 Diagnostics& diagnostics) {
  const std::vector<Light> lights = limits_lights ? lights_of(level) : std::vector<Light>();
  const std::vector<int> counts =
      lights.size() > kLightsPerMesh ? count_lights(level.width, level.height, lights) : std::vector<int>();
  std::map<std::pair<std::string_view, std::string_view>, Cells> faults;  // by alias and fault
  Cells crowded;
  for (Step cell; cell.z < level.height; ++cell.z) {
    for (cell.x = 0; cell.x < level.width; ++cell.x) {
      const CellType& type = level.at(cell.x, cell.z);
      type.for_each_fixture([&](Fixture fixture) {
        const std::string_view fault = fault_of(*fixture.tile, level, cell);
        if (!fault.empty()) faults[{fixture.tile->alias, fault}].add(cell);
      });
      if (type.solid) continue;
      if (type.ceiling_fixture != nullptr && type.ceiling == nullptr)
        faults[{type.ceiling_fixture->alias, "has no ceiling to hang from"}].add(cell);
      if (!counts.empty() && std::cmp_greater(counts[level.index(cell.x, cell.z)], kLightsPerMesh))
        crowded.add(cell);
    }
  }
  for (const auto& [what, cells] : faults) {
    diagnostics.report(Code::IgnoredField, locate(cells.first.x, cells.first.z),
                       fmt::format("the Fixture '{}' {}: {}", what.first, what.second, cells.text()));
  }
  if (crowded.count == 0) return;
  diagnostics.report(
      Code::TooManyLights, locate(crowded.first.x, crowded.first.z),
      fmt::format("more than 8 lights reach {}, where forward renderers will drop some; shorten their range",
                  crowded.text()));
}

}  // namespace tilewright
