#include "geometry/mesh/mapping.hpp"

#include <tuple>

namespace tilewright {

using csg::Side;

csg::Point rightwards(Side side) {
  switch (side) {
    case Side::West: return {0, 0, 1};
    case Side::East: return {0, 0, -1};
    case Side::North: return {-1, 0, 0};
    default: return {1, 0, 0};
  }
}

FlatFrame::FlatFrame(const csg::Double3& normal, Orientation orientation)
    : is_level(normal[0] == 0 && normal[2] == 0) {
  if (is_level) {
    const std::array across = orientation.turn(1, 0);
    const std::array down = orientation.turn(0, 1);
    right = {1.0 * across[0], 0, 1.0 * across[1]};
    up = {1.0 * -down[0], 0, 1.0 * -down[1]};
    // Seen from below, an image laid out by X and Z is mirrored.
    is_mirrored = (across[0] * down[1] < across[1] * down[0]) != (normal[1] < 0);
    return;
  }
  const double level = std::sqrt(normal[0] * normal[0] + normal[2] * normal[2]);
  right = {normal[2] / level + 0.0, 0, 0 - normal[0] / level};
  up = {normal[1] * right[2], level, -normal[1] * right[0]};
}

std::array<double, 2> FlatFrame::uv_of(const csg::Double3& point, double steps_per_metre,
                                       const Mapping& mapping) const {
  const double s = csg::dot(point, right) / steps_per_metre + mapping.shift;
  const double floor = mapping.floor * (steps_per_metre / csg::kMetre);
  const double t = (csg::dot(point, up) - floor * up[1]) / steps_per_metre;
  return {s / mapping.coverage[0], (is_level ? 0 : 1) - t / mapping.coverage[1]};
}

std::vector<std::pair<csg::Box, std::uint32_t>> split_into_repeats(const csg::Box& area, Side side,
                                                                   const Mapping& mapping) {
  const bool level = axis_of(side) == 1;
  const bool swapped = level && (mapping.orientation.bits & Orientation::kSwap) != 0;
  const std::array<std::size_t, 2> axes{axis_of(side) == 0 || swapped ? 2U : 0U, swapped ? 0U
                                                                                 : level ? 2U
                                                                                         : 1U};
  const std::int64_t sign = rightwards(side)[axes[0]];
  const std::array<std::int64_t, 2> origin{level ? 0 : -sign * mapping.shift * csg::kMetre,
                                           level ? 0 : mapping.floor};
  const auto spans = [&](std::size_t k) {
    const double period = mapping.coverage.at(k) * csg::kMetre;
    const auto start_of = [&](std::int64_t number) {
      return origin.at(k) + std::llround(static_cast<double>(number) * period);
    };
    std::vector<std::array<std::int64_t, 3>> found;  // from, to, number
    for (std::int64_t from = area.low[axes.at(k)]; from < area.high[axes.at(k)]; from = found.back()[1]) {
      auto number = static_cast<std::int64_t>(std::floor(static_cast<double>(from - origin.at(k)) / period));
      if (start_of(number + 1) <= from) ++number;
      found.push_back({from, std::min<std::int64_t>(start_of(number + 1), area.high[axes.at(k)]),
                       k == 0 && sign < 0 ? -1 - number : number});
    }
    return found;
  };
  std::vector<std::pair<csg::Box, std::uint32_t>> parts;
  for (const auto& v : spans(1)) {
    for (const auto& u : spans(0)) {
      csg::Box part = area;
      std::tie(part.low[axes[0]], part.high[axes[0]], part.low[axes[1]], part.high[axes[1]]) =
          std::tuple(u[0], u[1], v[0], v[1]);
      std::uint64_t hash = static_cast<std::uint64_t>(u[2]) * 0x9e3779b97f4a7c15 +
                           static_cast<std::uint64_t>(v[2]) * 0xbf58476d1ce4e5b9;
      hash = (hash ^ (hash >> 31U)) * 0x94d049bb133111eb;
      parts.emplace_back(part, hash >> 32U);
    }
  }
  return parts;
}

}  // namespace tilewright
