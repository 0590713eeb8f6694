#include "geometry/map/room_outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tilewright {
namespace {

using dungeon::RoomCells;

std::size_t place_in(const RoomCells& outline, Step cell) {
  return static_cast<std::size_t>(cell.z) * outline.size.x + cell.x;
}

/// The cells that can be walked to from one, without crossing a hole.
std::vector<bool> walked_from(Step start, const RoomCells& outline, const StoreyCanvas& storey) {
  const auto type_at = [&](Step cell) -> const CellType& {
    const CellType& type = storey.type_at(cell * storey.cell);
    return type.solid ? storey.open : type;
  };
  std::vector<bool> is_reached(outline.cells.size());
  is_reached[place_in(outline, start)] = true;
  for (std::vector<Step> waiting{start}; !waiting.empty();) {
    const Step cell = waiting.back();
    waiting.pop_back();
    for (const Step step : kHeadings) {
      const Step next = cell + step;
      if (outline.at(next) != RoomCells::Cell::Open || is_reached[place_in(outline, next)] ||
          type_at(next).is_hole)
        continue;
      is_reached[place_in(outline, next)] = true;
      waiting.push_back(next);
    }
  }
  return is_reached;
}

/// Floors with nothing on them, at the height of the exits. Those with the fewest Places come first, and then
/// those nearest to the middle.
std::vector<Step> spots_of(const RoomCells& outline, const StoreyCanvas& storey,
                           const std::vector<bool>& is_reached) {
  constexpr int kTaken = 1000;
  std::vector<int> clutter(outline.cells.size());
  const auto add = [&](CellArea area, int amount) {
    area.for_each([&](Step metre) {
      const Step cell{metre.x / storey.cell, metre.z / storey.cell};
      if (cell * storey.cell == metre && outline.at(cell) == RoomCells::Cell::Open)
        clutter[place_in(outline, cell)] += amount;
    });
  };
  for (const Sited<MarkerSpec>& marker : storey.markers) add(marker.area, kTaken);
  // One that fills a single cell is more likely to stand on its floor than one that spans many.
  for (const Sited<PlaceSpec>& place : storey.places)
    add(place.area, place.spec->is_optional ? 0 : place.area.size == Step{storey.cell, storey.cell} ? 8 : 1);
  std::vector<std::pair<std::array<int, 2>, Step>> ranked;
  CellArea{{}, outline.size}.for_each([&](Step cell) {
    const CellType& type = storey.type_at(cell * storey.cell);
    if (!is_reached[place_in(outline, cell)] || type.solid || type.fixture != nullptr ||
        clutter[place_in(outline, cell)] >= kTaken)
      return;
    const Step off = cell * 2 + Step{1, 1} - outline.size;
    const int is_raised = std::abs(type.floor_height - storey.open.floor_height) > 0.4 ? 100 : 0;
    ranked.push_back({{clutter[place_in(outline, cell)] + is_raised, off.x * off.x + off.z * off.z}, cell});
  });
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  std::vector<Step> spots(ranked.size());
  std::ranges::transform(ranked, spots.begin(), [](const auto& entry) { return entry.second; });
  return spots;
}

}  // namespace

std::optional<RoomOutline> outline_of(const MapLevel& level, int cell, std::string_view alias, Span where,
                                      Diagnostics& diagnostics) {
  const StoreyCanvas& storey = *level.storeys()[0];
  if (level.storeys().size() > 1 || storey.elevation != 0 || storey.cell != cell) {
    diagnostics.report(Code::Conflict, where,
                       storey.cell != cell ? fmt::format("'{}' has 'cell = {}', and must have this Map's {}",
                                                         alias, storey.cell, cell)
                                           : fmt::format("'{}' must have one storey, at 0", alias));
    return std::nullopt;
  }
  RoomOutline room{{.size = {storey.size.x / cell, storey.size.z / cell}}, {kMaxReach, -kMaxReach}};
  RoomCells& outline = room.outline;
  CellArea{{}, outline.size}.for_each([&](Step own) {
    const std::uint32_t number = storey.at(own * cell).type;
    const CellType& type = storey.types[number];
    outline.cells.push_back(number == 0    ? RoomCells::Cell::Rock
                            : type.is_exit ? RoomCells::Cell::Exit
                            : type.solid   ? RoomCells::Cell::Wall
                                           : RoomCells::Cell::Open);
  });
  const auto reach = [&room](const csg::Box& air) {
    room.heights = {std::min(room.heights[0], csg::metres(air.low[1])),
                    std::max(room.heights[1], csg::metres(air.high[1]))};
  };
  for (const Space& space : level.layout()->spaces) reach(space.box);
  for (const Carving& carving : level.carvings()) {
    reach(carving.bounds);
    carving.area.for_each([&](Step metre) {
      const Step own{metre.x / cell, metre.z / cell};
      if (CellArea{{}, outline.size}.contains(own) && outline.at(own) != RoomCells::Cell::Exit)
        outline.cells[place_in(outline, own)] = RoomCells::Cell::Open;
    });
  }

  std::vector<bool> is_reached(outline.cells.size(), true);
  bool is_first = true;
  bool is_whole = true;
  CellArea{{}, outline.size}.for_each([&](Step own) {
    if (outline.at(own) != RoomCells::Cell::Exit) return;
    const std::optional<int> heading = outline.heading_of(own);
    const Step inside = own - kHeadings.at(heading.value_or(0));
    if (heading && std::exchange(is_first, false)) is_reached = walked_from(inside, outline, storey);
    if (heading && is_reached[place_in(outline, inside)]) return;
    is_whole = false;
    diagnostics.report(
        Code::BadValue, storey.locate(own * cell),
        heading ? "this exit cannot be walked to from the room's first"
                : "an exit needs an open cell on one side, and the outside of the room on the other");
  });
  outline.spots = spots_of(outline, storey, is_reached);
  return is_whole ? std::optional(std::move(room)) : std::nullopt;
}

}  // namespace tilewright
