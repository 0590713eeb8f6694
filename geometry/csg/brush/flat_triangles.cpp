#include "geometry/csg/brush/flat_triangles.hpp"

#include <map>
#include <mutex>
#include <utility>

#include "geometry/csg/box_tree.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::csg {
namespace {

using Segment = std::pair<Point, Point>;  // the lesser end first

void drop_unused_points(PlanarFace& face) {
  constexpr std::uint32_t kUnused = ~0U;
  std::vector<std::uint32_t> numbers(face.points.size(), kUnused);
  std::vector<Point> used;
  for (std::uint32_t& index : face.triangles) {
    if (numbers[index] == kUnused) {
      numbers[index] = static_cast<std::uint32_t>(used.size());
      used.push_back(face.points[index]);
    }
    index = numbers[index];
  }
  face.points = std::move(used);
}

/// Adds to `opened` the edges of those whose three corners differ. Two equal corners leave no gap.
void drop_flat(PlanarFace& face, std::vector<Segment>& opened) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < face.triangles.size(); i += 3) {
    const auto corner = [&](std::size_t k) -> const Point& { return face.points[face.triangles[i + k % 3]]; };
    if (!in_line(corner(0), corner(1), corner(2))) {
      for (std::size_t k = 0; k < 3; ++k) face.triangles[kept++] = face.triangles[i + k];
    } else if (corner(0) != corner(1) && corner(1) != corner(2) && corner(2) != corner(0)) {
      for (std::size_t k = 0; k < 3; ++k) opened.emplace_back(std::minmax(corner(k), corner(k + 1)));
    }
  }
  if (kept == face.triangles.size()) return;
  face.triangles.resize(kept);
  drop_unused_points(face);
}

/// The edges that flat triangles have left open, each with the ends of the others that lie inside it.
class OpenEdges {
 public:
  explicit OpenEdges(std::span<const Segment> opened) {
    for (const auto& [from, to] : opened) ends_.insert(ends_.end(), {from, to});
    std::ranges::sort(ends_);
    ends_.erase(std::unique(ends_.begin(), ends_.end()), ends_.end());
    std::vector<Box> boxes;
    boxes.reserve(ends_.size());
    for (const Point& end : ends_) boxes.push_back({end, end});
    tree_.build(boxes);

    for (const Segment& edge : opened) {
      std::vector<Point> inside;
      tree_.for_each_touching(
          Box{edge.first, edge.first}.hull({edge.second, edge.second}), [&](std::uint32_t i) {
            if (edge.first < ends_[i] && ends_[i] < edge.second && in_line(edge.first, edge.second, ends_[i]))
              inside.push_back(ends_[i]);
          });
      std::ranges::sort(inside);
      if (!inside.empty()) splits_[edge] = std::move(inside);
    }
  }

  void split_triangles(PlanarFace& face) const {
    if (face.points.empty()) return;
    Box bounds{face.points[0], face.points[0]};
    for (const Point& point : face.points) bounds = bounds.hull({point, point});
    bool is_near = false;
    tree_.for_each_touching(bounds, [&is_near](std::uint32_t /*end*/) { is_near = true; });
    if (!is_near) return;

    const std::vector<std::uint32_t> whole = std::exchange(face.triangles, {});
    for (std::size_t i = 0; i < whole.size(); i += 3)
      split(face, {whole[i], whole[i + 1], whole[i + 2]}, 0b111);
  }

 private:
  /// `original` has a bit for each edge that the triangle had before any split.
  void split(PlanarFace& face, const std::array<std::uint32_t, 3>& triangle, unsigned original) const {
    for (std::size_t k = 0; k < 3; ++k) {
      const std::uint32_t to = triangle[(k + 1) % 3];
      const std::uint32_t apex = triangle[(k + 2) % 3];
      const auto found = splits_.find(std::minmax(face.points[triangle[k]], face.points[to]));
      if ((original >> k & 1U) == 0 || found == splits_.end()) continue;
      std::vector<Point> inside = found->second;
      if (face.points[to] < face.points[triangle[k]]) std::ranges::reverse(inside);
      std::uint32_t from = triangle[k];
      for (const Point& point : inside) {
        face.points.push_back(point);
        const auto middle = static_cast<std::uint32_t>(face.points.size() - 1);
        split(face, {from, middle, apex}, from == triangle[k] ? (original >> (k + 2) % 3 & 1U) << 2U : 0);
        from = middle;
      }
      split(face, {from, to, apex}, (original >> (k + 1) % 3 & 1U) << 1U);
      return;
    }
    face.triangles.insert(face.triangles.end(), triangle.begin(), triangle.end());
  }

  std::vector<Point> ends_;
  BoxTree tree_;
  std::map<Segment, std::vector<Point>> splits_;
};

template <class Visit>
void for_each_block(std::span<std::vector<PlanarFace>> regions, const Visit& visit) {
  parallel_for(regions.size(), 0, [&](std::size_t region) {
    parallel_blocks(regions[region].size(), 2048, [&](std::size_t first, std::size_t end) {
      visit(std::span(regions[region]).subspan(first, end - first));
    });
  });
}

}  // namespace

void remove_flat_triangles(std::span<std::vector<PlanarFace>> regions) {
  std::vector<Segment> opened;
  std::mutex mutex;
  for_each_block(regions, [&](std::span<PlanarFace> faces) {
    std::vector<Segment> own;
    for (PlanarFace& face : faces) drop_flat(face, own);
    const std::scoped_lock lock(mutex);
    opened.insert(opened.end(), own.begin(), own.end());
  });
  if (!opened.empty()) {
    const OpenEdges edges(opened);
    for_each_block(regions, [&edges](std::span<PlanarFace> faces) {
      for (PlanarFace& face : faces) edges.split_triangles(face);
    });
  }
  for (std::vector<PlanarFace>& faces : regions)
    std::erase_if(faces, [](const PlanarFace& face) { return face.triangles.empty(); });
}

}  // namespace tilewright::csg
