#include "geometry/level/wall_runs.hpp"

namespace tilewright {

WallRuns::WallRuns(const Level& level) : level_(level), runs_(level.cells.size(), {-1, -1, -1, -1}) {
  number_loops(true);
  number_loops(false);
}

void WallRuns::number_loops(bool from_inside_corners) {
  for (Step cell; cell.z < level_.height; ++cell.z) {
    for (cell.x = 0; cell.x < level_.width; ++cell.x) {
      for (int heading = 0; heading < 4 && !is_solid(cell); ++heading) {
        const Step left = cell + kHeadings.at((heading + 3) % 4);
        const bool starts = from_inside_corners ? is_solid(left) : !is_solid(left + kHeadings.at(heading));
        if (starts && is_solid(cell + kHeadings.at(heading))) number_loop(cell, heading);
      }
    }
  }
}

void WallRuns::number_loop(Step cell, int heading) {
  for (int run = 0; runs_[level_.index(cell.x, cell.z)].at(heading) < 0; ++run) {
    runs_[level_.index(cell.x, cell.z)].at(heading) = run;
    const Step right = cell + kHeadings.at((heading + 1) % 4);
    const Step beyond = right + kHeadings.at(heading);
    if (is_solid(right)) {
      heading = (heading + 1) % 4;
    } else if (is_solid(beyond)) {
      cell = right;
    } else {
      cell = beyond;
      heading = (heading + 3) % 4;
    }
  }
}

}  // namespace tilewright
