#pragma once
#include "geometry/level/level.hpp"

namespace tilewright {

struct Step {
  int x = 0;
  int z = 0;
  Step operator+(Step other) const { return {x + other.x, z + other.z}; }
  Step operator-(Step other) const { return {x - other.x, z - other.z}; }
  Step operator*(int times) const { return {x * times, z * times}; }
  bool operator==(const Step&) const = default;
};

/// North, east, south, west: each is to the right of the one before.
inline constexpr std::array<Step, 4> kHeadings{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// Numbers the faces along each closed loop of wall, so that texture runs on round corners. A loop starts,
/// and so has its one seam, in an inside corner if it has any.
class WallRuns {
 public:
  explicit WallRuns(const Level& level);
  /// Metres along its loop to the left edge of the wall that an open cell sees on a heading.
  [[nodiscard]] int at(Step cell, int heading) const {
    return std::max(0, runs_[level_.index(cell.x, cell.z)].at(heading));
  }

 private:
  [[nodiscard]] bool is_solid(Step cell) const { return level_.at(cell.x, cell.z).solid; }
  void number_loops(bool from_inside_corners);
  void number_loop(Step cell, int heading);

  const Level& level_;
  std::vector<std::array<int, 4>> runs_;
};

}  // namespace tilewright
