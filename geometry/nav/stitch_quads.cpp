#include "geometry/nav/stitch_quads.hpp"

#include <algorithm>
#include <numeric>

namespace tilewright::nav {
namespace {

class QuadStitcher {
 public:
  QuadStitcher(std::span<const Quad> quads, float near)
      : quads_(quads), near_(near), vertex_of_(4 * quads.size()) {
    weld();
    // The vertices are already in order along each line of Z. A stable pass puts them in order along those of
    // X.
    along_x_ = by_line(points_.size(), [this](std::size_t vertex) { return points_[vertex].at[1]; });
    rank_along_x_.resize(points_.size());
    for (std::uint32_t rank = 0; rank < along_x_.size(); ++rank) rank_along_x_[along_x_[rank]] = rank;
  }

  NavMesh run() && {
    for (const Point& point : points_) {
      result_.mesh.positions.push_back({static_cast<float>(1.0 * point.at[0] / kStepsPerMetre), point.y,
                                        static_cast<float>(1.0 * point.at[1] / kStepsPerMetre)});
    }
    for (std::size_t i = 0; i < quads_.size(); ++i) {
      triangulate(std::span(vertex_of_).subspan(4 * i, 4));
      result_.zones.resize(result_.mesh.indices.size() / 3, quads_[i].zone);
    }
    return std::move(result_);
  }

 private:
  struct Point {
    std::array<int, 2> at;
    float y;
  };

  /// The numbers below `count` in the order of their lines, by a counting sort.
  template <class LineOf>
  static std::vector<std::uint32_t> by_line(std::size_t count, const LineOf& line_of) {
    int least = 0;
    int most = 0;
    for (std::size_t i = 0; i < count; ++i) {
      least = std::min(least, line_of(i));
      most = std::max(most, line_of(i));
    }
    std::vector<std::uint32_t> starts(most - least + 2);
    for (std::size_t i = 0; i < count; ++i) ++starts[line_of(i) - least + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> order(count);
    for (std::uint32_t i = 0; i < count; ++i) order[starts[line_of(i) - least]++] = i;
    return order;
  }

  [[nodiscard]] Point corner(std::size_t index) const {
    const Quad& quad = quads_[index / 4];
    return {{quad.x[index & 1U], quad.z[(index >> 1U) & 1U]}, quad.heights[index % 4]};
  }

  void weld() {
    const std::vector<std::uint32_t> order =
        by_line(vertex_of_.size(), [this](std::size_t index) { return corner(index).at[0]; });
    std::vector<std::tuple<int, float, std::uint32_t>> line;
    for (auto next = order.begin(); next != order.end();) {
      const int x = corner(*next).at[0];
      line.clear();
      for (; next != order.end() && corner(*next).at[0] == x; ++next)
        line.emplace_back(corner(*next).at[1], corner(*next).y, *next);
      std::ranges::sort(line);
      for (const auto& [z, y, index] : line) {
        if (points_.empty() || points_.back().at != std::array{x, z} || y - points_.back().y > near_)
          points_.push_back({{x, z}, y});
        vertex_of_[index] = points_.size() - 1;
      }
    }
  }

  /// Appends the vertices on an edge along X (0) or Z (1), less its first.
  void follow(std::uint32_t from, std::uint32_t to, std::size_t axis,
              std::vector<std::uint32_t>& chain) const {
    const Point& a = points_[from];
    const Point& b = points_[to];
    const auto rank_of = [&](std::uint32_t vertex) { return axis == 0 ? rank_along_x_[vertex] : vertex; };
    int reached = a.at[axis];
    for (std::uint32_t rank = rank_of(from) + 1; rank < rank_of(to); ++rank) {
      const std::uint32_t vertex = axis == 0 ? along_x_[rank] : rank;
      const Point& point = points_[vertex];
      const float part =
          static_cast<float>(point.at[axis] - a.at[axis]) / static_cast<float>(b.at[axis] - a.at[axis]);
      if (point.at[axis] == reached || point.at[axis] == b.at[axis] ||
          std::abs(a.y + (b.y - a.y) * part - point.y) > near_)
        continue;
      reached = point.at[axis];
      chain.push_back(vertex);
    }
    chain.push_back(to);
  }

  /// Two chains run from the least corner to the greatest, and triangles zip them together.
  void triangulate(std::span<const std::uint32_t> corners) {
    south_.clear();
    east_.clear();
    follow(corners[0], corners[2], 1, south_);
    follow(corners[2], corners[3], 0, south_);
    follow(corners[0], corners[1], 0, east_);
    follow(corners[1], corners[3], 1, east_);
    const auto add = [this](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
      result_.mesh.indices.insert(result_.mesh.indices.end(), {a, b, c});
    };
    const auto progress = [this](std::uint32_t vertex) {
      return points_[vertex].at[0] + points_[vertex].at[1];
    };
    auto south = south_.begin();
    auto east = east_.begin();
    add(corners[0], *south, *east);
    while (south[1] != corners[3] || east[1] != corners[3]) {
      const bool on_south =
          east[1] == corners[3] || (south[1] != corners[3] && progress(south[1]) <= progress(east[1]));
      add(*south, on_south ? south[1] : east[1], *east);
      ++(on_south ? south : east);
    }
    add(*south, corners[3], *east);
  }

  std::span<const Quad> quads_;
  float near_;
  std::vector<std::uint32_t> vertex_of_;  // each corner of each quad
  std::vector<Point> points_;             // by X, then Z, then height
  std::vector<std::uint32_t> along_x_;
  std::vector<std::uint32_t> rank_along_x_;
  std::vector<std::uint32_t> south_, east_;
  NavMesh result_;
};

}  // namespace

NavMesh stitch_quads(std::span<const Quad> quads, float near) { return QuadStitcher(quads, near).run(); }

}  // namespace tilewright::nav
