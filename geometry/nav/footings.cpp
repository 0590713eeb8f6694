#include "geometry/nav/footings.hpp"

namespace tilewright::nav {

Eigen::AlignedBox2d reach_of(const Zone& zone, const Agent& agent) {
  const Eigen::Vector2d half = zone.half * kStepsPerMetre + Eigen::Vector2d::Constant(radius_in_steps(agent));
  const Eigen::Vector2d along = zone.along.cwiseAbs();
  const Eigen::Vector2d extent = along * half.x() + along.reverse() * half.y();
  return {zone.centre * kStepsPerMetre - extent, zone.centre * kStepsPerMetre + extent};
}

void Footings::find(std::size_t square, const Layer& layer, std::span<const int> near) {
  footings_.clear();
  grid_.open(ground_, square, layer);
  for (const int zone : near) {
    if (zones_[zone].high < layer.low || zones_[zone].low > layer.high) continue;
    const Eigen::AlignedBox2d reach = reach_of(zones_[zone], ground_.agent());
    const bool is_turned = zones_[zone].along.cwiseAbs().minCoeff() > 1e-6;
    for (int axis = 0; axis < 2; ++axis) {
      if (is_turned) grid_.cut_finely(axis, reach.min()[axis], reach.max()[axis]);
      grid_.cut_at(axis, reach.min()[axis]);
      grid_.cut_at(axis, reach.max()[axis]);
    }
  }
  grid_.fill();
  find_tops();
  measure_clearance();
  const Eigen::Vector2i origin = ground_.origin_of(square);
  const auto is_inside = [&](int axis, int cell) {
    return cuts(axis)[cell] >= origin[axis] && cuts(axis)[cell] < origin[axis] + kSquareSide;
  };
  for (Footing& footing : footings_) {
    footing.is_kept = is_inside(0, footing.column) && is_inside(1, footing.row) && is_clear(footing);
    if (!footing.is_kept) continue;
    const auto zone = std::ranges::find_if(near, [&](int each) { return blocks(zones_[each], footing); });
    if (zone != near.end()) footing.zone = *zone;
  }
}

void Footings::find_tops() {
  const auto height = static_cast<float>(ground_.agent().height) - kHeightSlack;
  const auto climb = static_cast<float>(ground_.agent().climb) + kHeightSlack;
  starts_.clear();
  for (int row = 0; row < grid_.cells(1); ++row) {
    for (int column = 0; column < grid_.cells(0); ++column) {
      const std::size_t cell = starts_.size();
      starts_.push_back(static_cast<int>(footings_.size()));
      for (int index = grid_.lowest(cell); index != SpanGrid::kNone; index = grid_.span(index).above) {
        const SpanGrid::Span& span = grid_.span(index);
        if (span.high - span.ground > climb) continue;
        float ceiling = std::numeric_limits<float>::infinity();
        if (span.above != SpanGrid::kNone) {
          const SpanGrid::Span& above = grid_.span(span.above);
          // Under a top with no underside is the inside of a prop.
          ceiling = above.looks_up && !above.looks_down ? span.high : above.low;
        }
        if (ceiling - span.high < height) continue;
        footings_.push_back(
            {span.high, ceiling, static_cast<std::int16_t>(column), static_cast<std::int16_t>(row)});
        const auto added = static_cast<int>(footings_.size()) - 1;
        if (column > 0) link(added, cell - 1, Footing::West);
        if (row > 0) link(added, cell - grid_.cells(0), Footing::North);
      }
    }
  }
}

void Footings::link(int from, std::size_t cell, Footing::Link way) {
  const Agent& agent = ground_.agent();
  Footing& own = footings_[from];
  for (int index = starts_[cell]; index < starts_[cell + 1]; ++index) {
    Footing& other = footings_[index];
    int& back = other.links[way + 1];
    if (back != Footing::kNone || std::abs(own.top - other.top) > agent.climb + kHeightSlack ||
        std::min(own.ceiling, other.ceiling) - std::max(own.top, other.top) < agent.height - kHeightSlack)
      continue;
    own.links[way] = index;
    back = from;
    return;
  }
}

void Footings::measure_clearance() {
  const auto beyond = [this](int index) {
    if (index == Footing::kNone) return 0;
    const Footing& next = footings_[index];
    return next.clearance + cuts(0)[next.column + 1] - cuts(0)[next.column];
  };
  for (Footing& footing : footings_) footing.clearance = beyond(footing.links[Footing::West]);
  std::for_each(footings_.rbegin(), footings_.rend(), [&beyond](Footing& footing) {
    footing.clearance = std::min(footing.clearance, beyond(footing.links[Footing::East]));
  });
}

// The distance to the nearest edge is the least, over the rows within reach, of that to the row and along it.
bool Footings::is_clear(const Footing& footing) const {
  const double radius = radius_in_steps(ground_.agent());
  if (footing.clearance < radius) return false;
  for (const Footing::Link way : {Footing::North, Footing::South}) {
    const Footing* at = &footing;
    for (int gap = 0; gap < radius; gap += cuts(1)[at->row + 1] - cuts(1)[at->row]) {
      if (at->links[way] == Footing::kNone) return false;
      at = &footings_[at->links[way]];
      if (at->clearance * at->clearance + gap * gap < radius * radius) return false;
    }
  }
  return true;
}

bool Footings::blocks(const Zone& zone, const Footing& footing) const {
  constexpr double kTouch = 1e-3;
  const Agent& agent = ground_.agent();
  if (zone.high <= footing.top + agent.climb || zone.low >= footing.top + agent.height) return false;
  const Eigen::Vector2d low(cuts(0)[footing.column] + kTouch, cuts(1)[footing.row] + kTouch);
  const Eigen::Vector2d high(cuts(0)[footing.column + 1] - kTouch, cuts(1)[footing.row + 1] - kTouch);
  if (!reach_of(zone, agent).intersects(Eigen::AlignedBox2d(low, high))) return false;
  const Eigen::Vector2d apart = (low + high) / 2 - zone.centre * kStepsPerMetre;
  const auto overlaps = [&](const Eigen::Vector2d& side, double half) {
    return std::abs(apart.dot(side)) <
           half * kStepsPerMetre + radius_in_steps(agent) + side.cwiseAbs().dot(high - low) / 2;
  };
  return overlaps(zone.along, zone.half.x()) && overlaps({-zone.along.y(), zone.along.x()}, zone.half.y());
}

}  // namespace tilewright::nav
