#include <map>
#include <tuple>

#include "geometry/csg/patch.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::csg {
namespace {

/// Sorts, and removes equal values in pairs.
template <class T>
void cancel_pairs(std::vector<T>& values) {
  std::ranges::sort(values);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (kept > 0 && values[kept - 1] == values[i]) {
      --kept;
    } else {
      values[kept++] = values[i];
    }
  }
  values.resize(kept);
}

/// A rectilinear region is fixed by the points where an odd number of its rectangles have a corner. The sweep
/// keeps the region's cross-section as maximal strips, and closes a strip only where its ends change.
class Sweep {
 public:
  Sweep(const Patch& like, std::vector<Patch>& merged)
      : like_(like),
        across_(axis_of(like.side) == 0 ? 2 : 0),
        along_(axis_of(like.side) == 1 ? 2 : 1),
        merged_(merged) {}

  void run(std::span<const Patch> patches) {
    // A corner is one integer, which sorts by line and then along it, with no branch for each half.
    constexpr std::int64_t kLine = std::int64_t{1} << 32;
    const auto line_of = [](std::int64_t corner) {
      return static_cast<Coordinate>((corner + kLine / 2) >> 32);
    };
    std::vector<std::int64_t> corners;
    corners.reserve(4 * patches.size());
    for (const Patch& patch : patches) {
      for (const Point& corner : corners_of(patch))
        corners.push_back(corner[along_] * kLine + corner[across_]);
    }
    cancel_pairs(corners);
    std::vector<Coordinate> ends;
    for (std::size_t i = 0; i < corners.size(); i += 2) {
      const Coordinate line = line_of(corners[i]);
      close_touching(static_cast<Coordinate>(corners[i]), static_cast<Coordinate>(corners[i + 1]), line,
                     ends);
      if (i + 2 < corners.size() && line_of(corners[i + 2]) == line) continue;
      cancel_pairs(ends);
      for (std::size_t k = 0; k < ends.size(); k += 2) open_[ends[k + 1]] = {ends[k], line};
      ends.clear();
    }
  }

 private:
  void close_touching(Coordinate from, Coordinate to, Coordinate line, std::vector<Coordinate>& ends) {
    ends.insert(ends.end(), {from, to});
    for (auto strip = open_.lower_bound(from); strip != open_.end() && strip->second.first <= to;
         strip = open_.erase(strip)) {
      Box& area = merged_.emplace_back(like_).area;
      std::tie(area.low[across_], area.low[along_]) = strip->second;
      area.high[across_] = strip->first;
      area.high[along_] = line;
      ends.insert(ends.end(), {area.low[across_], area.high[across_]});
    }
  }

  Patch like_;
  std::size_t across_;
  std::size_t along_;
  std::vector<Patch>& merged_;
  // A strip's end -> its start, and the line it began at.
  std::map<Coordinate, std::pair<Coordinate, Coordinate>> open_;
};

std::vector<Patch> merge_in_turn(std::vector<Patch> patches) {
  const auto key = [](const Patch& patch) {
    return std::tie(patch.label, patch.side, patch.area.low[axis_of(patch.side)]);
  };
  std::ranges::sort(patches, {}, key);
  std::vector<Patch> merged;
  for (auto first = patches.begin(); first != patches.end();) {
    const auto last =
        std::find_if(first, patches.end(), [&](const Patch& patch) { return key(patch) != key(*first); });
    if (last == first + 1) {
      merged.push_back(*first);
    } else {
      Sweep(*first, merged).run({first, last});
    }
    first = last;
  }
  merged.shrink_to_fit();
  return merged;
}

}  // namespace

std::array<Point, 4> corners_of(const Patch& patch) {
  const std::size_t u = (axis_of(patch.side) + 1) % 3;
  std::array corners{patch.area.low, patch.area.low, patch.area.high, patch.area.high};
  std::swap(corners[1][u], corners[3][u]);
  return corners;
}

std::vector<Patch> merge(std::vector<Patch> patches) {
  constexpr std::size_t kWorthThreads = 50'000;
  if (patches.size() < kWorthThreads) return merge_in_turn(std::move(patches));
  std::array<std::vector<Patch>, 6> sides;
  parallel_for(sides.size(), [&](std::size_t side) {
    std::ranges::copy_if(patches, std::back_inserter(sides.at(side)),
                         [side](const Patch& patch) { return patch.side == static_cast<Side>(side); });
    sides.at(side) = merge_in_turn(std::move(sides.at(side)));
  });
  std::vector<Patch> merged;
  for (const std::vector<Patch>& side : sides) merged.insert(merged.end(), side.begin(), side.end());
  std::ranges::stable_sort(merged, {}, &Patch::label);
  return merged;
}

}  // namespace tilewright::csg
