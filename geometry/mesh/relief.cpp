#include "geometry/mesh/relief.hpp"

#include <meshoptimizer.h>

#include <map>
#include <numeric>
#include <utility>

#include "grammar/diagnostic.hpp"

namespace tilewright {
namespace {

using csg::Point;
using Edge = std::pair<std::uint32_t, std::uint32_t>;

Edge edge_at(std::span<const std::uint32_t> indices, std::size_t i) {
  return {indices[i], indices[i % 3 == 2 ? i - 2 : i + 1]};
}

std::vector<bool> rim_of(const Primitive& primitive) {
  std::vector<Edge> edges;
  edges.reserve(primitive.indices.size());
  for (std::size_t i = 0; i < primitive.indices.size(); ++i) edges.push_back(edge_at(primitive.indices, i));
  std::ranges::sort(edges);
  std::vector<bool> rim(primitive.vertices.size());
  for (const auto& [a, b] : edges) {
    if (!std::ranges::binary_search(edges, Edge{b, a})) rim[a] = true;
  }
  return rim;
}

/// The mean height over the grid square round a vertex.
double height_at(const Image& image, std::array<float, 2> uv, const Mapping& mapping, int grid) {
  const auto span = [&](std::size_t axis, int pixels) {
    const double half = std::max(0.5, pixels / (2.0 * mapping.coverage.at(axis) * grid));
    return std::pair(static_cast<int>(std::lround(uv.at(axis) * pixels - half)),
                     static_cast<int>(std::lround(2 * half)));
  };
  const auto [left, width] = span(0, image.width());
  const auto [top, height] = span(1, image.height());
  double sum = 0;
  for (int y = top; y < top + height; ++y) {
    const auto* row = image.row<std::uint16_t>(wrap_index(y, image.height(), Wrap::Repeat));
    for (int x = left; x < left + width; ++x) sum += row[wrap_index(x, image.width(), Wrap::Repeat)];
  }
  return sum / 65535 / width / height;
}

/// Twice the area of a triangle seen along `axis`, positive if it is counter-clockwise from the positive
/// side.
std::int64_t area_of(std::span<const Point> points, std::span<const std::uint32_t> triangle,
                     std::size_t axis) {
  const auto side = [&](std::size_t corner, std::size_t k) {
    return std::int64_t{points[triangle[corner]][(axis + k) % 3] - points[triangle[0]][(axis + k) % 3]};
  };
  return side(1, 1) * side(2, 2) - side(1, 2) * side(2, 1);
}

/// The simplifier may leave triangles that stand edge-on, whose UVs have no area. Each has one vertex between
/// the other two, and flipping that long edge removes it. False if a fold or such a triangle remains.
bool repair(std::vector<std::uint32_t>& indices, std::span<const Point> points, csg::Side side) {
  const auto area = [&](std::size_t i) {
    return area_of(points, std::span(indices).subspan(i / 3 * 3), axis_of(side)) *
           (is_positive(side) ? 1 : -1);
  };
  const auto length = [&](std::size_t i) {
    const auto [a, b] = edge_at(indices, i);
    return std::abs(points[a][0] - points[b][0]) + std::abs(points[a][1] - points[b][1]) +
           std::abs(points[a][2] - points[b][2]);
  };
  std::map<Edge, std::size_t> owners;
  for (std::size_t i = 0; i < indices.size(); ++i) owners[edge_at(indices, i)] = i;
  bool flipped = true;
  while (flipped) {
    flipped = false;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
      if (area(first) != 0) continue;
      const std::size_t own = std::ranges::max({first, first + 1, first + 2}, {}, length);
      const auto [a, b] = edge_at(indices, own);
      const auto across = owners.find({b, a});
      if (across == owners.end() || area(across->second) <= 0) continue;
      const std::size_t other = across->second;
      const auto apex = [&](std::size_t i) { return indices[i / 3 * 3 + (i + 2) % 3]; };
      const std::uint32_t own_apex = apex(own);
      indices[own] = apex(other);
      indices[other] = own_apex;
      for (std::size_t k = 0; k < 3; ++k) {
        for (const std::size_t i : {first + k, other / 3 * 3 + k}) owners[edge_at(indices, i)] = i;
      }
      flipped = true;
    }
  }
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    if (area(first) <= 0) return false;
  }
  return true;
}

void simplify(Primitive& primitive, std::span<const Point> points, csg::Side side, double tolerance) {
  const float* positions = primitive.vertices[0].position.data();
  const std::size_t count = primitive.vertices.size();
  for (int attempt = 0; attempt < 4; ++attempt, tolerance /= 2) {
    std::vector<std::uint32_t> indices(primitive.indices.size());
    indices.resize(meshopt_simplify(
        indices.data(), primitive.indices.data(), indices.size(), positions, count, sizeof(Vertex), 0,
        static_cast<float>(tolerance) / meshopt_simplifyScale(positions, count, sizeof(Vertex)),
        meshopt_SimplifyLockBorder, nullptr));
    if (!repair(indices, points, side)) continue;
    primitive.indices = std::move(indices);
    break;
  }
  Vertex* vertices = primitive.vertices.data();
  primitive.vertices.resize(meshopt_optimizeVertexFetch(
      vertices, primitive.indices.data(), primitive.indices.size(), vertices, count, sizeof(Vertex)));
}

}  // namespace

std::vector<csg::Patch> split_into_grid(std::span<const csg::Patch> patches, int lines) {
  constexpr std::size_t kMostSquares = 1'000'000;
  std::vector<csg::Patch> parts(patches.begin(), patches.end());
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::vector<csg::Patch> wholes = std::exchange(parts, {});
    for (csg::Patch patch : wholes) {
      const csg::Coordinate end = patch.area.high[axis];
      auto line = static_cast<std::int64_t>(std::floor(csg::metres(patch.area.low[axis]) * lines));
      do {
        while (csg::snap(static_cast<double>(line) / lines) <= patch.area.low[axis]) ++line;
        patch.area.high[axis] = std::min(end, csg::snap(static_cast<double>(line) / lines));
        parts.push_back(patch);
        patch.area.low[axis] = patch.area.high[axis];
        if (parts.size() > kMostSquares)
          throw Error("the relief would have more than a million squares; use fewer points a metre");
      } while (patch.area.low[axis] < end);
    }
  }
  return parts;
}

Primitive mesh_relief(std::span<const csg::Patch> grid, const csg::Stitcher& stitcher, const Mapping& mapping,
                      const Relief& relief) {
  constexpr double kDeepest = 0.2;  // metres; a floor's slab is 0.25 thick
  const csg::Side side = grid.front().side;
  std::vector<Point> points;
  std::vector<std::uint32_t> indices;
  std::map<Point, std::uint32_t> known;
  std::vector<Point> outline;
  std::vector<std::uint32_t> triangles;
  for (const csg::Patch& patch : grid) {
    stitcher.triangulate(patch, outline, triangles);
    for (const std::uint32_t corner : triangles) {
      const auto [entry, added] = known.try_emplace(outline[corner], points.size());
      if (added) points.push_back(outline[corner]);
      indices.push_back(entry->second);
    }
  }
  Primitive primitive;
  append_patch(primitive, side, mapping, points, indices);

  std::vector<double> heights;
  heights.reserve(points.size());
  for (const Vertex& vertex : primitive.vertices)
    heights.push_back(height_at(*relief.height, vertex.uv, mapping, relief.grid));
  const double mean =
      std::accumulate(heights.begin(), heights.end(), 0.0) / static_cast<double>(heights.size());
  const std::vector<bool> rim = rim_of(primitive);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double lift = std::max((heights[i] - mean) * relief.depth, -kDeepest);
    if (!rim[i])
      primitive.vertices[i].position.at(axis_of(side)) = static_cast<float>(is_positive(side) ? lift : -lift);
  }
  simplify(primitive, points, side, std::max(1e-5, relief.depth / 50));
  return primitive;
}

}  // namespace tilewright
