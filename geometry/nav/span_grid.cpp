#include "geometry/nav/span_grid.hpp"

#include <algorithm>

namespace tilewright::nav {
namespace {

/// A triangle that only touches a cell is not in it.
constexpr double kInset = 1e-3;

/// A triangle, clipped by up to four planes.
struct Clipped {
  std::array<Eigen::Vector3d, 8> corners;
  std::size_t count = 0;

  /// The part on one side of a plane.
  [[nodiscard]] Clipped beyond(int axis, double at, double sign) const {
    Clipped kept;
    for (std::size_t i = 0; i < count && kept.count + 2 <= corners.size(); ++i) {
      const Eigen::Vector3d& a = corners[i];
      const Eigen::Vector3d& b = corners[i + 1 == count ? 0 : i + 1];
      const double from = (a[axis] - at) * sign;
      const double to = (b[axis] - at) * sign;
      if (from >= 0) kept.corners[kept.count++] = a;
      if ((from >= 0) != (to >= 0)) kept.corners[kept.count++] = a + (b - a) * (from / (from - to));
    }
    return kept;
  }

  [[nodiscard]] Clipped between(int axis, double from, double to) const {
    const auto [least, most] = range(axis);
    if (least >= from + kInset) return most <= to - kInset ? *this : beyond(axis, to - kInset, -1);
    return beyond(axis, from + kInset, 1).beyond(axis, to - kInset, -1);
  }

  [[nodiscard]] std::array<double, 2> range(int axis) const {
    std::array span{corners[0][axis], corners[0][axis]};
    for (std::size_t i = 1; i < count; ++i)
      span = {std::min(span[0], corners[i][axis]), std::max(span[1], corners[i][axis])};
    return span;
  }
};

SpanGrid::Span span_of(const Facet& facet, double low, double high) {
  SpanGrid::Span span{.low = static_cast<float>(low),
                      .high = static_cast<float>(high),
                      .looks_up = facet.normal.y() > 0,
                      .looks_down = facet.normal.y() < 0};
  if (facet.is_walkable()) span.ground = span.high;
  return span;
}

}  // namespace

bool SpanGrid::open(const Ground& ground, std::size_t square) {
  ground.facets_of(square, facets_);
  height_ = ground.agent().height;
  reaches_.clear();
  for (const Facet& facet : facets_) {
    const std::array reach{facet.low(1) - kHeightSlack, facet.high(1) + height_};
    if (facet.is_walkable() && (reaches_.empty() || reaches_.back() != reach)) reaches_.push_back(reach);
  }
  if (reaches_.empty()) return false;
  std::ranges::sort(reaches_);
  for (std::size_t i = 1; i < reaches_.size(); ++i) reaches_[i][1] = std::max(reaches_[i][1], reaches_[i - 1][1]);

  radius_ = whole_radius(ground.agent());
  low_ = ground.origin_of(square).array() - ground.margin();
  side_ = kSquareSide + 2 * ground.margin();
  for (std::vector<std::uint8_t>& wanted : wanted_) {
    wanted.assign(side_ + 1, 0);
    for (const int step : {0, ground.margin(), side_ - ground.margin(), side_}) wanted[step] = 1;
  }
  for (const Facet& facet : facets_) {
    if (can_be_touched(facet)) ask_for_cuts(facet);
  }
  return true;
}

bool SpanGrid::can_be_touched(const Facet& facet) const {
  const auto after = std::ranges::upper_bound(reaches_, facet.high(1), {}, [](const auto& reach) { return reach[0]; });
  return after != reaches_.begin() && facet.low(1) < (*std::prev(after))[1];
}

// A level face needs no cut, since it ends where another face begins.
void SpanGrid::ask_for_cuts(const Facet& facet) {
  for (int axis = 0; axis < 2; ++axis) {
    if (facet.normal[Eigen::Index{2} * axis] == 0) continue;
    if (!facet.is_along_axis()) {
      cut_finely(axis, facet.low(2 * axis) - radius_, facet.high(2 * axis) + radius_);
      continue;
    }
    for (const int offset : {-radius_, 0, radius_}) cut_at(axis, facet.low(2 * axis) + offset);
  }
}

void SpanGrid::cut_at(int axis, double at) { cut_finely(axis, at, at); }

void SpanGrid::cut_finely(int axis, double from, double to) {
  const int first = std::max(0, static_cast<int>(std::floor(from)) - low_[axis]);
  const int last = std::min(side_, static_cast<int>(std::ceil(to)) - low_[axis]);
  for (int step = first; step <= last; ++step) wanted_[axis][step] = 1;
}

void SpanGrid::fill() {
  for (int axis = 0; axis < 2; ++axis) {
    cuts_[axis].clear();
    cell_of_step_[axis].resize(side_ + 1);
    for (int step = 0; step <= side_; ++step) {
      if (wanted_[axis][step] != 0) cuts_[axis].push_back(low_[axis] + step);
      cell_of_step_[axis][step] = cells(axis);
    }
  }
  lowest_.assign(static_cast<std::size_t>(cells(0)) * cells(1), kNone);
  spans_.clear();
  for (Facet& facet : facets_) {
    if (facet.normal.isZero(0)) continue;
    if (facet.normal.y() == 0 && facet.is_along_axis()) {
      // A wall on the line between two cells belongs to the one behind it.
      for (Eigen::Vector3d& corner : facet.corners) corner -= facet.normal * (2 * kInset);
    }
    if (facet.is_along_axis() && facet.normal.y() != 0) {
      add_whole(facet);
    } else if (can_be_touched(facet)) {
      add_clipped(facet);
    } else if (facet.normal.y() != 0) {
      add_whole(facet);  // It still tells the inside of a solid from the outside.
    }
  }
}

std::array<int, 2> SpanGrid::cells_between(int axis, double from, double to) const {
  from += kInset - low_[axis];
  to -= kInset + low_[axis];
  if (to < 0 || from >= side_) return {0, 0};
  return {cell_of_step_[axis][static_cast<std::size_t>(std::max(from, 0.0))],
          cell_of_step_[axis][static_cast<std::size_t>(std::min(to, side_ - 1.0))] + 1};
}

void SpanGrid::add_whole(const Facet& facet) {
  const Span span = span_of(facet, facet.low(1), facet.high(1));
  const auto [top, bottom] = cells_between(1, facet.low(2), facet.high(2));
  for (int row = top; row < bottom; ++row) {
    const auto [from, to] = facet.across(cuts_[1][row] + kInset, cuts_[1][row + 1] - kInset);
    const auto [left, right] = cells_between(0, from, to);
    for (int column = left; column < right; ++column) add(column, row, span);
  }
}

void SpanGrid::add_clipped(const Facet& facet) {
  const auto [top, bottom] = cells_between(1, facet.low(2), facet.high(2));
  const auto [least, most] = cells_between(0, facet.low(0), facet.high(0));
  if (least >= most) return;
  const Clipped whole{{facet.corners[0], facet.corners[1], facet.corners[2]}, 3};
  for (int row = top; row < bottom; ++row) {
    const Clipped strip = whole.between(2, cuts_[1][row], cuts_[1][row + 1]);
    if (strip.count == 0) continue;
    const auto [from, to] = strip.range(0);
    const auto [left, right] = cells_between(0, from, to);
    for (int column = left; column < right; ++column) {
      const Clipped part = strip.between(0, cuts_[0][column], cuts_[0][column + 1]);
      if (part.count == 0) continue;
      const auto [low, high] = part.range(1);
      add(column, row, span_of(facet, low, high));
    }
  }
}

void SpanGrid::add(int column, int row, Span span) {
  constexpr float kGap = 2e-3F;  // spans that are closer are one
  int& lowest = lowest_[static_cast<std::size_t>(row) * cells(0) + column];
  int below = kNone;
  int next = lowest;
  for (; next != kNone && spans_[next].high + kGap < span.low; next = spans_[next].above) below = next;
  int place = kNone;
  for (; next != kNone && spans_[next].low - kGap <= span.high; next = spans_[next].above) {
    const Span& other = spans_[next];
    span = {std::min(span.low, other.low), std::max(span.high, other.high), std::max(span.ground, other.ground),
            span.looks_up || other.looks_up, span.looks_down || other.looks_down};
    place = next;
  }
  if (place == kNone) {
    place = static_cast<int>(spans_.size());
    spans_.emplace_back();
  }
  span.above = next;
  spans_[place] = span;
  (below == kNone ? lowest : spans_[below].above) = place;
}

}  // namespace tilewright::nav
