#include "geometry/dungeon/brief.hpp"

#include <algorithm>

namespace tilewright::dungeon {
namespace {

bool is_filled(const RoomCells& outline, Step cell) {
  bool filled = outline.at(cell) != RoomCells::Cell::Rock;
  CellArea{cell + Step{-1, -1}, {3, 3}}.for_each(
      [&](Step near) { filled = filled || outline.at(near) == RoomCells::Cell::Open; });
  return filled;
}

}  // namespace

std::optional<int> RoomCells::heading_of(Step exit) const {
  for (int heading = 0; heading < 4; ++heading) {
    if (at(exit + kHeadings.at((heading + 2) % 4)) == Cell::Open &&
        !is_filled(*this, exit + kHeadings.at(heading)))
      return heading;
  }
  return std::nullopt;
}

std::vector<Pose> RoomCells::poses() const {
  Pose plain{.spots = spots};
  CellArea{{-2, -2}, size + Step{4, 4}}.for_each([&](Step cell) {
    if (is_filled(*this, cell)) {
      plain.cells.push_back(cell);
    } else if (std::ranges::any_of(kHeadings, [&](Step step) { return is_filled(*this, cell + step); })) {
      plain.rim.push_back(cell);
    }
    if (const std::optional<int> heading = at(cell) == Cell::Exit ? heading_of(cell) : std::nullopt)
      plain.exits.push_back({cell, *heading});
  });
  std::vector<Pose> all(8, plain);
  for (int i = 0; Pose & pose : all) {
    pose.quarters = i % 4;
    pose.is_mirrored = i++ >= 4;
    const Orientation orientation = orientation_of_room(pose.quarters, pose.is_mirrored);
    for (std::vector<Step>* list : {&pose.cells, &pose.rim, &pose.spots}) {
      for (Step& cell : *list) cell = turned_within(size, orientation, cell);
    }
    for (Exit& exit : pose.exits) {
      const auto [x, z] = orientation.turn(kHeadings.at(exit.heading).x, kHeadings.at(exit.heading).z);
      exit = {turned_within(size, orientation, exit.cell),
              static_cast<int>(std::ranges::find(kHeadings, Step{x, z}) - kHeadings.begin())};
    }
  }
  return all;
}

}  // namespace tilewright::dungeon
