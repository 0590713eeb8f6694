#include "geometry/map/cell_measures.hpp"

#include <algorithm>

namespace tilewright {

void CellMeasures::link(Spot a, Spot b) {
  links_.emplace(index_of(a), b);
  links_.emplace(index_of(b), a);
}

void CellMeasures::spread(std::vector<Spot> waiting, bool leaves_storey, std::vector<int>& steps) const {
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    const auto [storey, cell] = waiting[next];
    const int further = steps[index_of({storey, cell})] + 1;
    const auto visit = [&](Spot spot) {
      if (!storeys_.area().contains(spot.second) || steps[index_of(spot)] >= 0) return;
      if (is_solid(spot) && !(leaves_storey && carved_.contains(index_of(spot)))) return;
      steps[index_of(spot)] = further;
      waiting.push_back(spot);
    };
    for (const Step step : kHeadings) visit({storey, cell + step});
    if (!leaves_storey) continue;
    if (const std::optional<int> lower = storeys_.below(storey, cell);
        lower && storeys_.at(storey, cell).is_hole)
      visit({*lower, cell});
    if (storeys_.is_under_hole(storey, cell)) visit({*storeys_.above(storey, cell), cell});
    const auto [first, end] = links_.equal_range(index_of({storey, cell}));
    std::for_each(first, end, [&](const auto& entry) { visit(entry.second); });
  }
}

void CellMeasures::measure_from(Spot start) {
  if (!storeys_.area().contains(start.second)) return;
  from_start_.assign(index_of({storeys_.count(), {}}), -1);
  from_start_[index_of(start)] = 0;
  spread({start}, true, from_start_);
}

void CellMeasures::find_walls() {
  to_wall_.assign(index_of({storeys_.count(), {}}), -1);
  std::vector<Spot> beside_walls;
  for (int storey = 0; storey < storeys_.count(); ++storey) {
    storeys_.area().for_each([&](Step cell) {
      if (!is_solid({storey, cell}) &&
          std::ranges::none_of(kHeadings, [&](Step step) { return is_solid({storey, cell + step}); }))
        return;
      to_wall_[index_of({storey, cell})] = 0;
      if (!is_solid({storey, cell})) beside_walls.emplace_back(storey, cell);
    });
  }
  spread(std::move(beside_walls), false, to_wall_);
}

// A wall is as far from the start as the floor before it.
int CellMeasures::least_over(int storey, CellArea area, const std::vector<int>& steps) const {
  int least = -1;
  const auto take = [&](Step cell) {
    const int own = !steps.empty() && storeys_.area().contains(cell) ? steps[index_of({storey, cell})] : -1;
    if (own >= 0 && (least < 0 || own < least)) least = own;
  };
  area.for_each(take);
  if (least >= 0) return least;
  for (const Step step : kHeadings) beside(area, step).for_each(take);
  return least;
}

double CellMeasures::of(CellMeasure measure, int storey, CellArea area) {
  const auto is_wall = [&](Step side) {
    bool is_whole = true;
    beside(area, side).for_each([&](Step cell) { is_whole = is_whole && is_solid({storey, cell}); });
    return is_whole;
  };
  switch (measure) {
    case CellMeasure::Distance: return least_over(storey, area, from_start_);
    case CellMeasure::ToWall:
      if (to_wall_.empty()) find_walls();
      return std::max(0, least_over(storey, area, to_wall_));
    case CellMeasure::Walls: return static_cast<double>(std::ranges::count_if(kHeadings, is_wall));
    case CellMeasure::Corner:
      return (is_wall({0, -1}) || is_wall({0, 1})) && (is_wall({-1, 0}) || is_wall({1, 0})) ? 1 : 0;
    case CellMeasure::Column: return csg::floor_divide(area.low.x, storeys_[storey].cell);
    case CellMeasure::Row: return csg::floor_divide(area.low.z, storeys_[storey].cell);
    case CellMeasure::Elevation: break;
  }
  return storeys_[storey].elevation;
}

}  // namespace tilewright
