#include "compiler/world/outlines.hpp"

#include <algorithm>

namespace tilewright {
namespace {

using Micrometres = std::array<std::int64_t, 2>;

Micrometres in_micrometres(const Eigen::Vector2d& point) {
  return {std::llround(point.x() * 1e6), std::llround(point.y() * 1e6)};
}

/// 1 if the path through the three turns left, -1 if right, and 0 if they are in line.
int turn_of(const Micrometres& a, const Micrometres& b, const Micrometres& c) {
  const std::int64_t left = (b[0] - a[0]) * (c[1] - a[1]);
  const std::int64_t right = (b[1] - a[1]) * (c[0] - a[0]);
  return left > right ? 1 : left < right ? -1 : 0;
}

bool lies_on(const Micrometres& point, const Micrometres& from, const Micrometres& to) {
  return point >= std::min(from, to) && point <= std::max(from, to) && turn_of(from, to, point) == 0;
}

}  // namespace

void drop_idle_corners(Outline2& polygon) {
  Outline2 kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Eigen::Vector2d& before = kept.empty() ? polygon.back() : kept.back();
    const Eigen::Vector2d& after = i + 1 < polygon.size() ? polygon[i + 1]
                                   : kept.empty()         ? polygon[0]
                                                          : kept[0];
    // The first corner stays if the last only repeats it.
    const bool is_closed_by_hand = i == 0 && in_micrometres(before) == in_micrometres(polygon[0]);
    if (is_closed_by_hand ||
        !lies_on(in_micrometres(polygon[i]), in_micrometres(before), in_micrometres(after)))
      kept.push_back(polygon[i]);
  }
  polygon = std::move(kept);
}

double twice_area_of(std::span<const Eigen::Vector2d> polygon) {
  double sum = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    const Eigen::Vector2d a = polygon[i - 1] - polygon[0];
    const Eigen::Vector2d b = polygon[i] - polygon[0];
    sum += a.x() * b.y() - a.y() * b.x();
  }
  return sum;
}

std::optional<std::array<Eigen::Vector2d, 2>> find_meeting(std::span<const Eigen::Vector2d> polygon,
                                                           Meeting meeting) {
  std::vector<Micrometres> points(polygon.size());
  std::ranges::transform(polygon, points.begin(), in_micrometres);
  const std::size_t count = points.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Micrometres& a = points[i];
    const Micrometres& b = points[(i + 1) % count];
    for (std::size_t k = 0; k < count; ++k) {
      const Micrometres& c = points[k];
      const Micrometres& d = points[k + 1 < count ? k + 1 : 0];
      if (k == i || std::max(c[0], d[0]) < std::min(a[0], b[0]) ||
          std::min(c[0], d[0]) > std::max(a[0], b[0]))
        continue;
      const bool crosses = turn_of(a, b, c) * turn_of(a, b, d) < 0 && turn_of(c, d, a) * turn_of(c, d, b) < 0;
      const bool touches = meeting == Meeting::CrossingOrTouching && k != (i + 1) % count && lies_on(c, a, b);
      if (crosses || touches) return std::array{polygon[i], polygon[k]};
    }
  }
  return std::nullopt;
}

}  // namespace tilewright
