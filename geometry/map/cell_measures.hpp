#pragma once
#include "geometry/map/canvas.hpp"

namespace tilewright {

/// What Places and Markers read as `Cell.distance` and so on. Each field is worked out when it is first read.
class CellMeasures {
 public:
  /// A cell of some storey.
  using Spot = std::pair<int, Step>;

  explicit CellMeasures(const Storeys& storeys) : storeys_(storeys) {}

  /// Lets one walk in a solid cell, or between two cells of different storeys.
  void carve(Spot spot) { carved_.insert(index_of(spot)); }
  void link(Spot a, Spot b);
  /// Requires: all is carved and linked.
  void measure_from(Spot start);

  double of(CellMeasure measure, int storey, CellArea area);

 private:
  [[nodiscard]] std::size_t index_of(Spot spot) const { return storeys_.index_of(spot.first, spot.second); }
  [[nodiscard]] bool is_solid(Spot spot) const { return storeys_.at(spot.first, spot.second).solid; }
  /// Gives each cell that can be reached one more than the least beside it. Those that have none hold -1.
  void spread(std::vector<Spot> waiting, bool leaves_storey, std::vector<int>& steps) const;
  [[nodiscard]] int least_over(int storey, CellArea area, const std::vector<int>& steps) const;
  void find_walls();

  const Storeys& storeys_;
  std::set<std::size_t> carved_;
  std::multimap<std::size_t, Spot> links_;
  std::vector<int> from_start_;
  std::vector<int> to_wall_;
};

}  // namespace tilewright
