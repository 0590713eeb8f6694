#include "geometry/dungeon/board.hpp"

#include <algorithm>

namespace tilewright::dungeon {

Board::Board(const Brief& brief, std::int64_t& work)
    : brief_(brief), work_(work), cells_(index_of(brief.storeys, {})) {
  constexpr std::int64_t kWorkOfStarting = 2000;
  work_ -= kWorkOfStarting + std::ssize(cells_);
}

std::array<int, 2> Board::reach_of(int storey, const Shape& shape) const {
  return {std::max(0, storey - (brief_.descends ? shape.above : shape.below)),
          std::min(brief_.storeys - 1, storey + (brief_.descends ? shape.below : shape.above))};
}

bool Board::are_free(std::array<int, 2> storeys, std::span<const Step> cells, Step offset) const {
  for (int storey = storeys[0]; storey <= storeys[1]; ++storey) {
    const auto is_free = [&](Step cell) { return at(storey, cell + offset).kind == Kind::Free; };
    if (!is_free(cells.back()) || !std::ranges::all_of(cells, is_free)) return false;
  }
  return true;
}

void Board::fill(std::array<int, 2> storeys, std::span<const Step> cells, Step offset) {
  for (int storey = storeys[0]; storey <= storeys[1]; ++storey) {
    for (const Step cell : cells) set(storey, cell + offset, {Kind::Filled});
  }
}

bool Board::can_dig(const Port& from, const Route& route, bool meets) const {
  const auto is_corridor = [&](Step cell) { return at(from.storey, cell).kind == Kind::Corridor; };
  int beside = 0;
  for (std::size_t i = 0; i < route.cells.size(); ++i) {
    const Step cell = route.cells[i];
    if (at(from.storey, cell).kind != Kind::Free) return false;
    const Step back = (i == 0 ? from.exit.cell : route.cells[i - 1]) - cell;
    const Step ahead = kHeadings.at(route.end.heading);
    bool touches = false;
    CellArea{{-1, -1}, {3, 3}}.for_each([&](Step step) {
      const auto is_towards = [step](Step way) { return step.x * way.x + step.z * way.z > 0; };
      const bool is_meant = (i == 0 && !from.is_exit && is_towards(back)) ||
                            (i + 1 == route.cells.size() && meets && is_towards(ahead));
      touches = touches || (!is_meant && is_corridor(cell + step));
    });
    const Step side{2 * back.z, 2 * back.x};
    beside += is_corridor(cell + side) || is_corridor(cell - side) ? 1 : 0;
    if (touches || beside > 1) return false;
  }
  return true;
}

int Board::add_room(int rule, int storey, const Shape& shape, const Pose& pose, Step at) {
  const auto room = static_cast<int>(dungeon.rooms.size());
  dungeon.rooms.push_back({rule, storey, &shape, &pose, at});
  fill(reach_of(storey, shape), pose.cells, at);
  for (const Exit& exit : pose.exits) {
    set(storey, at + exit.cell, {Kind::Port, static_cast<int>(ports.size())});
    ports.push_back(
        {storey, {at + exit.cell, exit.heading}, {room, -1}, true, !brief_.rules[rule].is_leaf()});
  }
  return room;
}

void Board::open(int port, Dungeon::Mark::Kind kind) {
  const Port used = ports[port];
  ports[port].is_free = false;
  if (!used.is_exit) return;
  ++dungeon.rooms[used.rooms[0]].doorways;
  dungeon.marks.push_back({kind, used.storey, used.exit.cell, dungeon.rooms[used.rooms[0]].rule});
  // Two open exits side by side would be one doorway.
  for (const Step step : kHeadings) {
    const Cell next = at(used.storey, used.exit.cell + step);
    if (next.kind == Kind::Port && ports[next.port].rooms[0] == used.rooms[0])
      ports[next.port].is_free = false;
  }
}

void Board::dig(int port, const Route& route, std::array<int, 2> rooms, bool is_loop) {
  const Port from = ports[port];
  for (const int near : from.rooms) {
    for (const int far : rooms) {
      if (near < 0 || far < 0 || near == far || std::ranges::count(dungeon.rooms[near].neighbours, far) != 0)
        continue;
      dungeon.rooms[near].neighbours.push_back(far);
      dungeon.rooms[far].neighbours.push_back(near);
      dungeon.joins.push_back({{near, far}, is_loop});
    }
  }
  const bool leads_on = rooms[0] >= 0 && !brief_.rules[dungeon.rooms[rooms[0]].rule].is_leaf();
  for (std::size_t i = 0; i < route.cells.size(); ++i) {
    const Step cell = route.cells[i];
    set(from.storey, cell, {Kind::Corridor, static_cast<int>(ports.size())});
    dungeon.marks.push_back({Dungeon::Mark::Kind::Corridor, from.storey, cell});
    const Step before = i == 0 ? from.exit.cell : route.cells[i - 1];
    const Step after = i + 1 == route.cells.size() ? route.end.cell : route.cells[i + 1];
    for (int heading = 0; heading < 4; ++heading) {
      if (cell + kHeadings.at(heading) != before && cell + kHeadings.at(heading) != after)
        ports.push_back(
            {from.storey, {cell, heading}, {from.rooms[0], leads_on ? rooms[0] : from.rooms[1]}, false});
    }
  }
}

}  // namespace tilewright::dungeon
