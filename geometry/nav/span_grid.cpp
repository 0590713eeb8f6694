#include "geometry/nav/span_grid.hpp"

#include <algorithm>

namespace tilewright::nav {
namespace {

/// A triangle that only touches a cell is not in it.
constexpr double kInset = 1e-3;

SpanGrid::Span span_of(const Facet& facet, double low, double high) {
  SpanGrid::Span span{.low = static_cast<float>(low),
                      .high = static_cast<float>(high),
                      .looks_up = facet.normal.y() > 0,
                      .looks_down = facet.normal.y() < 0};
  if (facet.is_walkable()) span.ground = span.high;
  return span;
}

}  // namespace

void SpanGrid::open(const Ground& ground, std::size_t square, const Layer& layer) {
  layer_ = &layer;
  radius_ = whole_radius(ground.agent());
  low_ = ground.origin_of(square).array() - ground.margin();
  side_ = kSquareSide + 2 * ground.margin();
  for (std::vector<std::uint8_t>& wanted : wanted_) {
    wanted.assign(side_ + 1, 0);
    for (const int step : {0, ground.margin(), side_ - ground.margin(), side_}) wanted[step] = 1;
  }
  for (const Facet* facet : layer.touched) ask_for_cuts(*facet);
}

// A level face needs no cut, since it ends where another face begins.
void SpanGrid::ask_for_cuts(const Facet& facet) {
  for (int axis = 0; axis < 2; ++axis) {
    const int along = 2 * axis;
    if (facet.normal[along] == 0) continue;
    if (!facet.is_along_axis) {
      cut_finely(axis, facet.low[along] - radius_, facet.high[along] + radius_);
      continue;
    }
    for (const int offset : {-radius_, 0, radius_}) cut_at(axis, facet.low[along] + offset);
  }
}

void SpanGrid::cut_at(int axis, double at) { cut_finely(axis, at, at); }

void SpanGrid::cut_finely(int axis, double from, double to) {
  const int first = std::max(0, static_cast<int>(std::floor(from)) - low_[axis]);
  const int last = std::min(side_, static_cast<int>(std::ceil(to)) - low_[axis]);
  if (first <= last) std::fill_n(wanted_[axis].begin() + first, last - first + 1, 1);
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
  for (const Facet* facet : layer_->touched) {
    if (!facet->is_along_axis) {
      add_oblique(*facet);
    } else if (facet->normal.y() != 0) {
      add_level(*facet);
    } else {
      add_wall(*facet, facet->normal.x() != 0 ? 0 : 1);
    }
  }
}

inline std::array<int, 2> SpanGrid::cells_between(int axis, double from, double to) const {
  from += kInset - low_[axis];
  to -= kInset + low_[axis];
  if (to < 0 || from >= side_) return {0, 0};
  return {cell_of_step_[axis][static_cast<std::size_t>(std::max(from, 0.0))],
          cell_of_step_[axis][static_cast<std::size_t>(std::min(to, side_ - 1.0))] + 1};
}

void SpanGrid::add_level(const Facet& facet) {
  const Span span = span_of(facet, facet.low.y(), facet.high.y());
  const auto [top, bottom] = cells_between(1, facet.low.z(), facet.high.z());
  for (int row = top; row < bottom; ++row) {
    const auto [from, to] = facet.range_of(0, 2, cuts_[1][row] + kInset, cuts_[1][row + 1] - kInset);
    const auto [left, right] = cells_between(0, from, to);
    for (int column = left; column < right; ++column) add(column, row, span);
  }
}

// A wall on the line between two cells belongs to the one behind it.
void SpanGrid::add_wall(const Facet& facet, int axis) {
  const int across = 2 * axis;
  const int along = 2 - across;
  const double at = facet.low[across] - facet.normal[across] * kInset;
  const auto [line, end] = cells_between(axis, at - kInset, at + kInset);
  if (line >= end) return;
  const std::vector<int>& cuts = cuts_[1 - axis];
  const auto [first, last] = cells_between(1 - axis, facet.low[along], facet.high[along]);
  for (int cell = first; cell < last; ++cell) {
    const auto [low, high] = facet.range_of(1, along, cuts[cell] + kInset, cuts[cell + 1] - kInset);
    if (low <= high) add(axis == 0 ? line : cell, axis == 0 ? cell : line, span_of(facet, low, high));
  }
}

// Its heights in a cell are within those that it has in the cell's row, in its column, and on its plane
// there.
void SpanGrid::add_oblique(const Facet& facet) {
  const auto [top, bottom] = cells_between(1, facet.low.z(), facet.high.z());
  const auto [least, most] = cells_between(0, facet.low.x(), facet.high.x());
  if (least >= most || top >= bottom || facet.normal.isZero(0)) return;
  column_heights_.clear();
  for (int column = least; column < most; ++column)
    column_heights_.push_back(facet.range_of(1, 0, cuts_[0][column] + kInset, cuts_[0][column + 1] - kInset));
  const bool is_upright = facet.normal.y() == 0;
  const Eigen::Vector3d slope = facet.normal / (is_upright ? 1 : -facet.normal.y() * kStepsPerMetre);
  for (int row = top; row < bottom; ++row) {
    const std::array z{cuts_[1][row] + kInset, cuts_[1][row + 1] - kInset};
    const auto [from, to] = facet.range_of(0, 2, z[0], z[1]);
    const auto [left, right] = cells_between(0, from, to);
    if (left >= right) continue;
    const auto [row_low, row_high] = facet.range_of(1, 2, z[0], z[1]);
    for (int column = std::max(left, least); column < std::min(right, most); ++column) {
      double low = std::max(row_low, column_heights_[column - least][0]);
      double high = std::min(row_high, column_heights_[column - least][1]);
      if (!is_upright) {
        const Eigen::Vector3d half((cuts_[0][column + 1] - cuts_[0][column]) / 2.0, 0, (z[1] - z[0]) / 2);
        const Eigen::Vector3d middle = Eigen::Vector3d(cuts_[0][column], facet.corners[0].y(), z[0]) + half;
        const double height = facet.corners[0].y() + slope.dot(middle - facet.corners[0]);
        low = std::max(low, height - slope.cwiseAbs().dot(half));
        high = std::min(high, height + slope.cwiseAbs().dot(half));
      }
      add(column, row, span_of(facet, std::min(low, high), high));
    }
  }
}

inline void SpanGrid::add(int column, int row, Span span) {
  constexpr float kGap = 2e-3F;  // spans that are closer are one
  int& lowest = lowest_[static_cast<std::size_t>(row) * cells(0) + column];
  if (lowest == kNone) {
    lowest = static_cast<int>(spans_.size());
    spans_.push_back(span);
    return;
  }
  int below = kNone;
  int next = lowest;
  for (; next != kNone && spans_[next].high + kGap < span.low; next = spans_[next].above) below = next;
  int place = kNone;
  for (; next != kNone && spans_[next].low - kGap <= span.high; next = spans_[next].above) {
    const Span& other = spans_[next];
    span = {std::min(span.low, other.low), std::max(span.high, other.high),
            std::max(span.ground, other.ground), span.looks_up || other.looks_up,
            span.looks_down || other.looks_down};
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
