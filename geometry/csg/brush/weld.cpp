#include "geometry/csg/brush/weld.hpp"

#include <numeric>
#include <utility>

#include "geometry/csg/box_tree.hpp"
#include "geometry/csg/brush/each_face.hpp"
#include "geometry/csg/brush/polygon.hpp"
#include "runtime/large.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::csg {
namespace {

using WireEdge = Wireframe::Edge;

struct SweptCorner {
  double progress;
  std::uint32_t corner;
};

/// A bucket sort, whose buckets are sorted in parallel.
std::vector<SweptCorner> in_sweep_order(std::span<const Corner> corners) {
  constexpr std::size_t kInBucket = 16;
  auto progress = large_vector<double>(corners.size());
  std::ranges::transform(corners, progress.begin(), &PlaneSet::progress);
  const auto [least, most] = std::ranges::minmax(progress);
  const std::size_t buckets = corners.size() / kInBucket + 1;
  const double scale = static_cast<double>(buckets) / (most - least + 1);
  const auto bucket_of = [&, from = least](double at) {
    return std::min(buckets - 1, static_cast<std::size_t>((at - from) * scale));
  };

  std::vector<std::uint32_t> starts(buckets + 2);
  for (const double at : progress) ++starts[bucket_of(at) + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  auto sorted = large_vector<SweptCorner>(corners.size());
  for (std::uint32_t i = 0; i < corners.size(); ++i)
    sorted[starts[bucket_of(progress[i]) + 1]++] = {progress[i], i};
  parallel_blocks(buckets, 1024, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i)
      std::ranges::sort(sorted.begin() + starts[i], sorted.begin() + starts[i + 1], {},
                        &SweptCorner::progress);
  });
  return sorted;
}

/// Leaves one corner for each point, in the order of the sweep, and returns the new number of each old one.
std::vector<std::uint32_t> renumber(const PlaneSet& planes, std::vector<Corner>& corners) {
  const std::vector<SweptCorner> sorted = in_sweep_order(corners);
  // For each place in `sorted`, the first that has the same point. Only close ones can be the same.
  auto original = large_vector<std::uint32_t>(sorted.size());
  const auto starts_run = [&](std::size_t i) {
    return i == 0 || i == sorted.size() || sorted[i].progress - sorted[i - 1].progress > kSlack;
  };
  const auto at = [&](std::size_t i) -> const Corner& { return corners[sorted[i].corner]; };
  // The corners lie in no such order in memory.
  const auto prefetch = [&](std::size_t i) { __builtin_prefetch(&at(std::min(i + 16, sorted.size() - 1))); };
  parallel_blocks(sorted.size(), 8192, [&](std::size_t first, std::size_t end) {
    while (!starts_run(first)) ++first;
    while (!starts_run(end)) ++end;
    std::vector<std::uint32_t> distinct;
    for (auto i = static_cast<std::uint32_t>(first); i < end; ++i) {
      prefetch(i);
      std::erase_if(distinct,
                    [&](std::uint32_t k) { return sorted[i].progress - sorted[k].progress > kSlack; });
      const auto same =
          std::ranges::find_if(distinct, [&](std::uint32_t k) { return planes.same(at(k), at(i)); });
      original[i] = same != distinct.end() ? *same : i;
      if (original[i] == i) distinct.push_back(i);
    }
  });

  // The places of the distinct points, in their exact order.
  std::vector<std::uint32_t> order;
  order.reserve(sorted.size() / 2);
  for (std::uint32_t end = 0; end < sorted.size();) {
    const auto first = std::ssize(order);
    do {
      if (original[end] == end) order.push_back(end);
    } while (!starts_run(++end));
    if (std::ssize(order) > first + 1)
      std::sort(order.begin() + first, order.end(),
                [&](std::uint32_t a, std::uint32_t b) { return planes.precedes(at(a), at(b)); });
  }
  auto kept = large_vector<Corner>(order.size());
  auto ranks = large_vector<std::uint32_t>(sorted.size());
  parallel_blocks(order.size(), 8192, [&](std::size_t first, std::size_t end) {
    for (auto rank = static_cast<std::uint32_t>(first); rank < end; ++rank) {
      kept[rank] = at(order[rank]);
      ranks[order[rank]] = rank;
    }
  });
  auto numbers = large_vector<std::uint32_t>(corners.size());
  parallel_blocks(sorted.size(), 8192, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) numbers[sorted[i].corner] = ranks[original[i]];
  });
  corners = std::move(kept);
  return numbers;
}

void sort_by_start(std::vector<WireEdge>& edges) {
  std::ranges::sort(edges, {},
                    [](const WireEdge& edge) { return std::uint64_t{edge.from} << 32U | edge.to; });
}

/// Ends `edges[index]` at the first of `corners`, and adds the rest of it. Requires: they rise, and lie on
/// it.
void split_edge(std::vector<WireEdge>& edges, std::size_t index, std::vector<std::uint32_t>& corners) {
  if (edges[index].from > edges[index].to) std::ranges::reverse(corners);
  for (const std::uint32_t corner : corners) {
    edges.push_back({corner, edges[index].to, edges[index].bound});
    edges[index].to = corner;
    index = edges.size() - 1;
  }
}

void build_tree(std::span<const Corner> corners, std::span<const std::uint32_t> chosen, BoxTree& tree) {
  std::vector<Box> bounds;
  bounds.reserve(chosen.size());
  for (const std::uint32_t corner : chosen) bounds.push_back(bounds_of(corners[corner]));
  tree.build(bounds);
}

/// Leaves a face with the fewest edges that meet only at their ends.
class FaceTidier {
 public:
  explicit FaceTidier(const Wireframe& wireframe) : planes_(wireframe.planes), corners_(wireframe.corners) {}

  void tidy(std::vector<WireEdge>& edges) {
    sort_by_start(edges);
    cancel_opposites(edges);
    join_straight(edges);
    split_where_touched(edges);
  }

 private:
  static constexpr std::uint32_t kGone = ~0U;

  static std::span<WireEdge> starting_at(std::vector<WireEdge>& edges, std::uint32_t corner) {
    auto first = std::ranges::lower_bound(edges, corner, {}, &WireEdge::from);
    auto end = first;
    while (end != edges.end() && end->from == corner) ++end;
    return {first, end};
  }

  static void cancel_opposites(std::vector<WireEdge>& edges) {
    for (WireEdge& edge : edges) {
      if (edge.to < edge.from || edge.to == kGone) continue;
      for (WireEdge& back : starting_at(edges, edge.to)) {
        if (back.to == edge.from) back.to = edge.to = kGone;
      }
    }
    std::erase_if(edges, [](const WireEdge& edge) { return edge.to == kGone; });
  }

  void join_straight(std::vector<WireEdge>& edges) const {
    for (WireEdge& edge : edges) {
      while (edge.to != kGone) {
        const std::span<WireEdge> next = starting_at(edges, edge.to);
        if (next.size() != 1 || next[0].to == kGone || (edge.to > edge.from) != (next[0].to > edge.to)) break;
        if (next[0].bound != edge.bound && planes_.side(corners_[next[0].to], edge.bound) != 0) break;
        edge.to = std::exchange(next[0].to, kGone);
      }
    }
    std::erase_if(edges, [](const WireEdge& edge) { return edge.to == kGone; });
  }

  void split_where_touched(std::vector<WireEdge>& edges) {
    constexpr std::size_t kFewestThatCanTouch = 5;
    constexpr std::ptrdiff_t kMostScanned = 64;
    const std::size_t count = edges.size();
    if (count < kFewestThatCanTouch) return;
    own_.clear();
    for (const WireEdge& edge : edges) {
      if (own_.empty() || own_.back() != edge.from) own_.push_back(edge.from);
    }
    bool has_tree = false;
    for (std::size_t i = 0; i < count; ++i) {
      const WireEdge edge = edges[i];
      const auto first = std::ranges::upper_bound(own_, std::min(edge.from, edge.to));
      const auto end = std::lower_bound(first, own_.end(), std::max(edge.from, edge.to));
      on_edge_.clear();
      const auto test = [&](std::uint32_t corner) {
        if (planes_.side(corners_[corner], edge.bound) == 0) on_edge_.push_back(corner);
      };
      if (end - first <= kMostScanned) {
        std::for_each(first, end, test);
      } else {
        if (!std::exchange(has_tree, true)) build_tree(corners_, own_, tree_);
        tree_.for_each_touching(bounds_of(corners_[edge.from]).hull(bounds_of(corners_[edge.to])),
                                [&](std::uint32_t found) {
                                  if (own_[found] >= *first && own_[found] < *end) test(own_[found]);
                                });
        std::ranges::sort(on_edge_);
      }
      split_edge(edges, i, on_edge_);
    }
    if (edges.size() > count) sort_by_start(edges);
  }

  const PlaneSet& planes_;
  const std::vector<Corner>& corners_;
  std::vector<std::uint32_t> own_;
  BoxTree tree_;  // of `own_`, for a large face
  std::vector<std::uint32_t> on_edge_;
};

struct EdgeRef {
  std::uint32_t face;
  std::uint32_t edge;
};

/// The edges that no other runs back along, from end to end.
std::vector<EdgeRef> unpaired_edges(const Wireframe& wireframe) {
  struct Entry {
    std::uint32_t high;
    bool rises;
    bool is_paired;
    EdgeRef place;
  };
  std::vector<std::uint32_t> starts(wireframe.corners.size() + 2);
  for (const Wireframe::Face& face : wireframe.faces) {
    for (const WireEdge& edge : face.edges) ++starts[std::min(edge.from, edge.to) + 2];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  auto by_low_end = large_vector<Entry>(starts.back());
  for (std::uint32_t face = 0; face < wireframe.faces.size(); ++face) {
    const std::vector<WireEdge>& edges = wireframe.faces[face].edges;
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      const auto [low, high] = std::minmax(edges[i].from, edges[i].to);
      by_low_end[starts[low + 1]++] = {high, edges[i].from == low, false, {face, i}};
    }
  }

  parallel_blocks(wireframe.corners.size(), 8192, [&](std::size_t first, std::size_t last) {
    for (std::size_t corner = first; corner < last; ++corner) {
      const auto end = by_low_end.begin() + starts[corner + 1];
      for (auto entry = by_low_end.begin() + starts[corner]; entry != end; ++entry) {
        if (entry->is_paired) continue;
        const auto back = std::find_if(entry + 1, end, [&](const Entry& other) {
          return other.high == entry->high && other.rises != entry->rises && !other.is_paired;
        });
        if (back != end) entry->is_paired = back->is_paired = true;
      }
    }
  });
  std::vector<EdgeRef> unpaired;
  for (const Entry& entry : by_low_end) {
    if (!entry.is_paired) unpaired.push_back(entry.place);
  }
  return unpaired;
}

/// On each line the unpaired edges cover as much in one direction as in the other, so they pair once each is
/// split at the ends of all.
void stitch(Wireframe& wireframe) {
  const std::vector<EdgeRef> unpaired = unpaired_edges(wireframe);
  if (unpaired.empty()) return;
  const std::vector<Corner>& corners = wireframe.corners;
  std::vector<bool> is_loose(corners.size());
  for (const auto [face, edge] : unpaired) {
    is_loose[wireframe.faces[face].edges[edge].from] = true;
    is_loose[wireframe.faces[face].edges[edge].to] = true;
  }
  std::vector<std::uint32_t> loose;
  for (std::uint32_t i = 0; i < corners.size(); ++i) {
    if (is_loose[i] || is_near_border(corners[i], wireframe.region)) loose.push_back(i);
  }
  BoxTree tree;
  build_tree(corners, loose, tree);

  std::vector<bool> is_split(wireframe.faces.size());
  std::vector<std::uint32_t> on_edge;
  for (const EdgeRef place : unpaired) {
    Wireframe::Face& face = wireframe.faces[place.face];
    const WireEdge edge = face.edges[place.edge];
    on_edge.clear();
    tree.for_each_touching(
        bounds_of(corners[edge.from]).hull(bounds_of(corners[edge.to])), [&](std::uint32_t found) {
          const std::uint32_t corner = loose[found];
          if (corner <= std::min(edge.from, edge.to) || corner >= std::max(edge.from, edge.to)) return;
          if (wireframe.planes.side(corners[corner], edge.bound) == 0 &&
              wireframe.planes.side(corners[corner], face.plane) == 0)
            on_edge.push_back(corner);
        });
    if (on_edge.empty()) continue;
    std::ranges::sort(on_edge);
    split_edge(face.edges, place.edge, on_edge);
    is_split[place.face] = true;
  }
  for (std::size_t face = 0; face < is_split.size(); ++face) {
    if (is_split[face]) sort_by_start(wireframe.faces[face].edges);
  }
}

}  // namespace

bool is_near_border(const Corner& corner, const Box& region) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (corner.at[axis] < region.low[axis] + kSlack || corner.at[axis] > region.high[axis] - kSlack)
      return true;
  }
  return false;
}

void weld(Wireframe& wireframe) {
  if (wireframe.corners.empty()) return;
  const std::vector<std::uint32_t> numbers = renumber(wireframe.planes, wireframe.corners);
  for_each_face_in_parallel(wireframe, [&] {
    return [&, tidier = FaceTidier(wireframe)](std::size_t index) mutable {
      std::vector<WireEdge>& edges = wireframe.faces[index].edges;
      for (WireEdge& edge : edges) edge = {numbers[edge.from], numbers[edge.to], edge.bound};
      tidier.tidy(edges);
    };
  });
  stitch(wireframe);
}

}  // namespace tilewright::csg
