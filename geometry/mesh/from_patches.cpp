#include "geometry/mesh/from_patches.hpp"

#include <map>

#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

using csg::Point;
using csg::Side;

Float3 position_of(const Point& point) {
  return {static_cast<float>(csg::metres(point[0])), static_cast<float>(csg::metres(point[1])), static_cast<float>(csg::metres(point[2]))};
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
  for (const Point& corner : corners) part.indices.push_back(std::ranges::lower_bound(part.points, corner) - part.points.begin());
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

void append_patch(Primitive& primitive, Side side, const Mapping& mapping, std::span<const Point> outline,
                  std::span<const std::uint32_t> triangles) {
  const Point right = rightwards(side);
  const auto uv_of = [&](const Point& p) {
    const double s = csg::metres(p[0] * right[0] + p[2] * right[2]) + mapping.shift;
    const double v = axis_of(side) == 1 ? csg::metres(p[2]) / mapping.coverage[1] : 1 - csg::metres(p[1] - mapping.floor) / mapping.coverage[1];
    return std::array{s / mapping.coverage[0], v};
  };
  // Far from the origin, whole repeats are taken off so that floats keep their precision.
  constexpr double kRepeats = 64;
  std::array<double, 2> base = uv_of(outline[0]);
  for (double& each : base) each = std::trunc(each / kRepeats) * kRepeats;

  // Seen from below, an image laid out by X and Z is mirrored.
  Vertex vertex{.tangent = {static_cast<float>(right[0]), 0, static_cast<float>(right[2]), side == Side::Down ? -1.0F : 1.0F}};
  vertex.normal.at(axis_of(side)) = is_positive(side) ? 1 : -1;
  const auto first = static_cast<std::uint32_t>(primitive.vertices.size());
  for (const Point& point : outline) {
    const std::array uv = uv_of(point);
    vertex.position = position_of(point);
    vertex.uv = {static_cast<float>(uv[0] - base[0]), static_cast<float>(uv[1] - base[1])};
    primitive.vertices.push_back(vertex);
  }
  for (const std::uint32_t index : triangles) primitive.indices.push_back(first + index);
}

WeldedMesh weld(const csg::Bins& bins, std::span<const std::vector<csg::Patch>> patches, const std::function<Point(Point)>& place) {
  std::vector<Part> parts(bins.size());
  parallel_for(bins.size(), [&](std::size_t bin) { parts[bin] = weld_bin(bins.stitcher(bin, patches), patches[bin]); });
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
