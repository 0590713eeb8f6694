#include "geometry/map/check_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "geometry/level/light_budget.hpp"

namespace tilewright {
namespace {

/// The cells that share a fault.
struct Cells {
  Step first;
  int count = 0;

  void add(Step cell) {
    if (count++ == 0) first = cell;
  }

  /// `cell` is the metres of each character.
  [[nodiscard]] std::string text(int cell) const {
    const int characters = (count + cell * cell - 1) / (cell * cell);
    return fmt::format("{}column {} of row {}",
                       characters == 1 ? "" : fmt::format("{} cells, the first in ", characters),
                       first.x / cell, first.z / cell);
  }
};

bool has_ceiling(const Storeys& storeys, int storey, Step cell) {
  return storeys.at(storey, cell).ceiling != nullptr && !storeys.is_under_hole(storey, cell);
}

/// Why a Fixture cannot show as it should in this cell, or "".
std::string_view fault_of(const TileModel& fixture, const Storeys& storeys, int storey, Step cell) {
  if (!storeys.at(storey, cell).solid) {
    if (fixture.host == Host::Ceiling && !has_ceiling(storeys, storey, cell))
      return "has no ceiling to hang from";
    return fixture.host == Host::Wall ? "is for a wall, but lies on the floor of an open cell" : "";
  }
  const auto is_open = [&](Step step) { return !storeys.at(storey, cell + step).solid; };
  if (std::ranges::none_of(kHeadings, is_open)) return "is buried, with no open cell beside it";
  return fixture.host == Host::Floor     ? "is for a floor, but its cell is solid"
         : fixture.host == Host::Ceiling ? "is for a ceiling, but its cell is solid"
                                         : "";
}

std::vector<int> lights_in_cells(const Level& level, std::span<const Light> lights) {
  if (lights.size() <= kLightsPerMesh) return {};
  std::array between{kMaxReach, -kMaxReach};
  for (const CellType& type : level.types) {
    if (!type.solid)
      between = {std::min(between[0], type.floor_height), std::max(between[1], type.ceiling_height)};
  }
  return count_lights(level.width, level.height, lights, between);
}

}  // namespace

void check_cells(const Storeys& storeys, int storey, const StoreyCanvas& canvas,
                 std::span<const Light> lights, Diagnostics& diagnostics) {
  const Level& level = *storeys[storey].cells;
  const std::vector<int> counts = lights_in_cells(level, lights);
  std::map<std::pair<std::string_view, std::string_view>, Cells> faults;  // by alias and fault
  Cells crowded;
  Cells bottomless;
  Cells floating;
  Cells too_far;
  CellArea{{}, {level.width, level.height}}.for_each([&](Step cell) {
    const CellType& type = storeys.at(storey, cell);
    type.for_each_fixture([&](Fixture fixture) {
      const std::string_view fault = fault_of(*fixture.tile, storeys, storey, cell);
      if (!fault.empty()) faults[{fixture.tile->alias, fault}].add(cell);
    });
    if (type.solid) return;
    if (type.ceiling_fixture != nullptr && !has_ceiling(storeys, storey, cell))
      faults[{type.ceiling_fixture->alias, "has no ceiling to hang from"}].add(cell);
    if (!counts.empty() && std::cmp_greater(counts[level.index(cell.x, cell.z)], kLightsPerMesh))
      crowded.add(cell);
    if (type.floor_height < -kMaxReach || type.ceiling_height > kMaxReach) too_far.add(cell);
    const std::optional<int> lower = storeys.below(storey, cell);
    if (type.is_hole && !lower) bottomless.add(cell);
    if (type.is_hole || !lower) return;
    const CellType& under = storeys.at(*lower, cell);
    if (under.ceiling == nullptr || csg::snap(under.ceiling_height) >= csg::snap(type.floor_height))
      floating.add(cell);
  });
  const auto report = [&](const Cells& cells, Code code, std::string_view before,
                          std::string_view after = "") {
    if (cells.count > 0)
      diagnostics.report(code, canvas.locate(cells.first),
                         fmt::format("{}{}{}", before, cells.text(canvas.cell), after));
  };
  for (const auto& [what, cells] : faults)
    report(cells, Code::IgnoredField, fmt::format("the Fixture '{}' {}: ", what.first, what.second));
  report(crowded, Code::TooManyLights, "more than 8 lights reach ",
         ", where forward renderers will drop some; shorten their range");
  report(too_far, Code::Limit, "with its storey's elevation, a height is more than 1,000 m from 0 in ");
  report(bottomless, Code::Conflict, "'floor = none' has no open cell below it in ");
  report(floating, Code::IgnoredField, "the air of the storey below takes away the floor of ",
         "; raise this storey's 'elevation', lower that one's ceiling, or give these cells 'floor = none'");
}

}  // namespace tilewright
