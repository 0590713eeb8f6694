#include "geometry/nav/nav_graph.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

namespace tilewright::nav {
namespace {

/// The row and the column.
std::array<int, 2> square_at(double x, double z) {
  const auto along = [](double metres) {
    return static_cast<int>(std::floor(metres * kStepsPerMetre / kSquareSide));
  };
  return {along(z), along(x)};
}

}  // namespace

NavGraph::NavGraph(const WeldedMesh& mesh)
    : mesh_(mesh), neighbours_(mesh.indices.size() / 3, {kNone, kNone, kNone}) {
  // The edges that leave each vertex. The one that comes back along an edge is its neighbour's.
  const std::vector<std::uint32_t>& from = mesh.indices;
  const auto to = [&from](std::size_t edge) { return from[edge % 3 == 2 ? edge - 2 : edge + 1]; };
  std::vector<std::uint32_t> starts(mesh.positions.size() + 1);
  for (const std::uint32_t vertex : from) ++starts[vertex];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> leaving(from.size());
  for (std::uint32_t edge = 0; edge < from.size(); ++edge) leaving[--starts[from[edge]]] = edge;
  for (std::size_t edge = 0; edge < from.size(); ++edge) {
    for (std::uint32_t i = starts[to(edge)]; i < starts[to(edge) + 1]; ++i) {
      if (to(leaving[i]) == from[edge]) neighbours_[edge / 3][edge % 3] = static_cast<int>(leaving[i] / 3);
    }
  }
  by_square_.reserve(neighbours_.size());
  for (int triangle = 0; triangle < size(); ++triangle) {
    const Corners corners = corners_of(mesh_, triangle);
    const Eigen::Vector3d middle = (corners[0] + corners[1] + corners[2]) / 3;
    by_square_.emplace_back(square_at(middle.x(), middle.z()), triangle);
  }
  if (!std::ranges::is_sorted(by_square_)) std::ranges::sort(by_square_);
}

int NavGraph::find(double x, double z, double low, double high) const {
  constexpr double kNudge = 1e-3;  // A point on the mesh's very edge is on it.
  int found = kNone;
  for (int corner = 0; corner < 4 && found == kNone; ++corner) {
    const double near_x = x + (corner % 2 == 0 ? kNudge : -kNudge);
    const double near_z = z + (corner / 2 == 0 ? kNudge : -kNudge);
    for (const auto& [square, triangle] : std::ranges::equal_range(
             by_square_, square_at(near_x, near_z), {}, [](const auto& entry) { return entry.first; })) {
      const std::optional<double> y = height_at(corners_of(mesh_, triangle), near_x, near_z);
      if (!y || *y < low || *y > high) continue;
      low = *y;
      found = triangle;
    }
  }
  return found;
}

std::vector<int> NavGraph::islands() const {
  std::vector<int> islands(size(), kNone);
  std::vector<int> waiting;
  for (int seed = 0, count = 0; seed < size(); ++seed) {
    if (islands[seed] != kNone) continue;
    islands[seed] = count++;
    for (waiting.assign(1, seed); !waiting.empty();) {
      const int triangle = waiting.back();
      waiting.pop_back();
      for (const int next : neighbours_[triangle]) {
        if (next == kNone || islands[next] != kNone) continue;
        islands[next] = islands[seed];
        waiting.push_back(next);
      }
    }
  }
  return islands;
}

std::vector<int> NavGraph::ways_from(int start, const std::function<Toll(int, int)>& toll) const {
  std::vector<int> before(size(), kNone);
  std::deque<std::array<int, 2>> waiting{{start, start}};
  while (!waiting.empty()) {
    const auto [from, triangle] = waiting.front();
    waiting.pop_front();
    if (before[triangle] != kNone) continue;
    before[triangle] = from;
    for (const int next : neighbours_[triangle]) {
      if (next == kNone || before[next] != kNone) continue;
      const Toll due = toll(triangle, next);
      if (due == Toll::Free) waiting.push_front({triangle, next});
      if (due == Toll::Paid) waiting.push_back({triangle, next});
    }
  }
  return before;
}

}  // namespace tilewright::nav
