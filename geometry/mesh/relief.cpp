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

void check_squares(std::size_t squares) {
  if (squares > 1'000'000)
    throw Error("the relief would have more than a million squares; use fewer points a metre");
}

}  // namespace

std::array<std::vector<csg::Coordinate>, 3> grid_lines(const csg::Box& area, int lines) {
  std::array<std::vector<csg::Coordinate>, 3> found;
  std::size_t squares = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (double line = std::floor(csg::metres(area.low[axis]) * lines);
         csg::snap(line / lines) < area.high[axis]; ++line) {
      if (csg::snap(line / lines) > area.low[axis]) found[axis].push_back(csg::snap(line / lines));
    }
    check_squares(squares *= found[axis].size() + 1);
  }
  return found;
}

std::vector<csg::Patch> split_into_grid(std::span<const csg::Patch> patches, int lines) {
  std::vector<csg::Patch> parts;
  for (const csg::Patch& patch : patches) {
    std::array cuts = grid_lines(patch.area, lines);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      cuts[axis].insert(cuts[axis].begin(), patch.area.low[axis]);
      cuts[axis].push_back(patch.area.high[axis]);
    }
    for (std::size_t x = 1; x < cuts[0].size(); ++x) {
      for (std::size_t y = 1; y < cuts[1].size(); ++y) {
        for (std::size_t z = 1; z < cuts[2].size(); ++z)
          parts.emplace_back(patch).area = {{cuts[0][x - 1], cuts[1][y - 1], cuts[2][z - 1]},
                                            {cuts[0][x], cuts[1][y], cuts[2][z]}};
      }
    }
    check_squares(parts.size());
  }
  return parts;
}

Primitive mesh_relief(std::span<const csg::PlanarFace> grid, int steps_per_metre, const Mapping& mapping,
                      const Relief& relief) {
  constexpr double kDeepest = 0.2;  // metres; a floor's slab is 0.25 thick
  const csg::Side side = csg::nearest_side(grid.front().normal);
  csg::PlanarFace whole{.normal = grid.front().normal};
  std::vector<Point>& points = whole.points;
  std::map<Point, std::uint32_t> known;
  for (const csg::PlanarFace& face : grid) {
    for (const std::uint32_t corner : face.triangles) {
      const auto [entry, added] = known.try_emplace(face.points[corner], points.size());
      if (added) points.push_back(face.points[corner]);
      whole.triangles.push_back(entry->second);
    }
  }
  Primitive primitive;
  append_face(primitive, whole, steps_per_metre, mapping);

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
