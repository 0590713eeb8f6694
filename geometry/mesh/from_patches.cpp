#include "geometry/mesh/from_patches.hpp"

#include <map>

#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

using csg::Point;
using csg::Side;

Float3 position_of(const Point& point) {
  return {static_cast<float>(csg::metres(point[0])), static_cast<float>(csg::metres(point[1])),
          static_cast<float>(csg::metres(point[2]))};
}

/// The way that u grows.
Point u_direction(Side side, const Mapping& mapping) {
  const std::array across = mapping.orientation.turn(1, 0);
  return axis_of(side) == 1 ? Point{across[0], 0, across[1]} : rightwards(side);
}

std::array<double, 2> uv_of(const Point& p, Side side, const Mapping& mapping) {
  const Point right = u_direction(side, mapping);
  const std::array down = mapping.orientation.turn(0, 1);
  const double s = csg::metres(p[0] * right[0] + p[2] * right[2]) + mapping.shift;
  const double v = axis_of(side) == 1 ? csg::metres(p[0] * down[0] + p[2] * down[1]) / mapping.coverage[1]
                                      : 1 - csg::metres(p[1] - mapping.floor) / mapping.coverage[1];
  return {s / mapping.coverage[0], v};
}

struct Part {
  std::vector<Point> points;
  std::vector<std::uint32_t> indices;
};

Part weld_bin(const csg::Stitcher& stitcher, std::span<const csg::Patch> patches) {
  std::vector<Point> corners;
  std::vector<Point> outline;
  std::vector<std::uint32_t> triangles;
  for (const csg::Patch& patch : patches) {
    stitcher.triangulate(patch, outline, triangles);
    for (const std::uint32_t index : triangles) corners.push_back(outline[index]);
  }
  Part part{corners, {}};
  std::ranges::sort(part.points);
  part.points.erase(std::unique(part.points.begin(), part.points.end()), part.points.end());
  part.points.shrink_to_fit();
  part.indices.reserve(corners.size());
  for (const Point& corner : corners)
    part.indices.push_back(std::ranges::lower_bound(part.points, corner) - part.points.begin());
  return part;
}

}  // namespace

Point rightwards(Side side) {
  switch (side) {
    case Side::West: return {0, 0, 1};
    case Side::East: return {0, 0, -1};
    case Side::North: return {-1, 0, 0};
    default: return {1, 0, 0};
  }
}

std::array<double, 2> repeat_at(const csg::Box& area, Side side, const Mapping& mapping) {
  const std::array low = uv_of(area.low, side, mapping);
  const std::array high = uv_of(area.high, side, mapping);
  return {std::floor((low[0] + high[0]) / 2), std::floor((low[1] + high[1]) / 2)};
}

void append_patch(Primitive& primitive, Side side, const Mapping& mapping, std::span<const Point> outline,
                  std::span<const std::uint32_t> triangles) {
  const bool level = axis_of(side) == 1;
  const std::array across = mapping.orientation.turn(1, 0);
  const std::array down = mapping.orientation.turn(0, 1);
  const Point right = u_direction(side, mapping);
  // Far from the origin, whole repeats are taken off so that floats keep their precision.
  constexpr double kRepeats = 64;
  std::array<double, 2> base = uv_of(outline[0], side, mapping);
  for (double& each : base) each = std::trunc(each / kRepeats) * kRepeats;
  if (mapping.clamped) {
    csg::Box area{outline[0], outline[0]};
    for (const Point& point : outline) area = area.hull({point, point});
    base = repeat_at(area, side, mapping);
  }

  // Seen from below, an image laid out by X and Z is mirrored.
  const bool flipped = level && across[0] * down[1] < across[1] * down[0];
  Vertex vertex{.tangent = {static_cast<float>(right[0]), 0, static_cast<float>(right[2]),
                            flipped != (side == Side::Down) ? -1.0F : 1.0F}};
  vertex.normal.at(axis_of(side)) = is_positive(side) ? 1 : -1;
  const auto first = static_cast<std::uint32_t>(primitive.vertices.size());
  for (const Point& point : outline) {
    const std::array uv = uv_of(point, side, mapping);
    vertex.position = position_of(point);
    vertex.uv = {static_cast<float>(uv[0] - base[0]), static_cast<float>(uv[1] - base[1])};
    primitive.vertices.push_back(vertex);
  }
  for (const std::uint32_t index : triangles) primitive.indices.push_back(first + index);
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

WeldedMesh weld(const csg::Bins& bins, std::span<const std::vector<csg::Patch>> patches,
                const std::function<Point(Point)>& place) {
  std::vector<Part> parts(bins.size());
  parallel_for(bins.size(),
               [&](std::size_t bin) { parts[bin] = weld_bin(bins.stitcher(bin, patches), patches[bin]); });
  WeldedMesh mesh;
  std::map<Point, std::uint32_t> shared;
  std::vector<std::uint32_t> renamed;
  for (Part& part : parts) {
    renamed.clear();
    for (const Point& point : part.points) {
      const auto next = static_cast<std::uint32_t>(mesh.positions.size());
      renamed.push_back(bins.on_border(point) ? shared.try_emplace(point, next).first->second : next);
      if (renamed.back() == next) mesh.positions.push_back(position_of(place(point)));
    }
    for (const std::uint32_t index : part.indices) mesh.indices.push_back(renamed[index]);
    part = {};
  }
  return mesh;
}

}  // namespace tilewright
