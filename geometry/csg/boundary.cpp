#include "geometry/csg/boundary.hpp"

#include <numeric>
#include <utility>

#include "runtime/parallel.hpp"

namespace tilewright::csg {
namespace {

class Tracer {
 public:
  Tracer(std::span<const Volume> volumes, bool rock) : volumes_(volumes), rock_(rock) {}

  /// `base` holds all of the region and its margin; `candidates` come after it, in order.
  void trace(const Box& region, int base, std::span<const int> candidates) {
    const std::vector<int> present = prune(region, base, candidates);
    const auto like_base = [&](int index) { return is_solid(index) == is_solid(base); };
    if (std::ranges::all_of(present, like_base)) return;

    constexpr std::size_t kMostSorted = 400;
    constexpr std::size_t kMostCells = 1500;
    collect_planes(region, present);
    if (planes_[busiest_axis()].size() <= kMostSorted) {
      std::size_t cells = 1;
      for (std::vector<Coordinate>& planes : planes_) {
        std::ranges::sort(planes);
        planes.erase(std::unique(planes.begin(), planes.end()), planes.end());
        cells *= planes.size() + 3;
      }
      if (cells <= kMostCells) {
        trace_grid(region, base, present);
        return;
      }
    }
    split(region, base, present);
  }

  std::vector<Face> faces;

 private:
  [[nodiscard]] bool is_solid(int index) const {
    return index == kBackground ? rock_ : volumes_[index].kind == VolumeKind::Solid;
  }
  [[nodiscard]] bool is_cut(int index) const {
    return index != kBackground && volumes_[index].kind == VolumeKind::Cut;
  }
  [[nodiscard]] bool yields_to_cut(int index) const { return is_solid(index) || is_cut(index); }

  /// The margin of one unit holds the solid that the region's outermost air touches.
  std::vector<int> prune(const Box& region, int& base, std::span<const int> candidates) const {
    const Box reach = region.grown(1);
    std::vector<int> present;
    bool all_yield = yields_to_cut(base);
    bool any_yields = all_yield;
    for (const int index : candidates) {
      const Box shared = volumes_[index].box.intersection(reach);
      if (shared.empty() || (is_cut(index) && !any_yields)) continue;
      if (shared == reach && (!is_cut(index) || all_yield)) {
        base = index;
        present.clear();
        all_yield = any_yields = yields_to_cut(index);
      } else {
        present.push_back(index);
        all_yield = all_yield && yields_to_cut(index);
        any_yields = any_yields || yields_to_cut(index);
      }
    }
    return present;
  }

  void collect_planes(const Box& region, std::span<const int> present) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      planes_[axis].clear();
      for (const int index : present) {
        for (const Coordinate plane : {volumes_[index].box.low[axis], volumes_[index].box.high[axis]}) {
          if (plane > region.low[axis] && plane < region.high[axis]) planes_[axis].push_back(plane);
        }
      }
    }
  }

  [[nodiscard]] std::size_t busiest_axis() const {
    return std::ranges::max_element(planes_, {}, [](const auto& planes) { return planes.size(); }) -
           planes_.begin();
  }

  void split(const Box& region, int base, std::span<const int> present) {
    const std::size_t axis = busiest_axis();
    std::vector<Coordinate>& planes = planes_[axis];
    const auto median = planes.begin() + std::ssize(planes) / 2;
    std::ranges::nth_element(planes, median);
    Box first = region;
    Box second = region;
    first.high[axis] = second.low[axis] = *median;
    constexpr std::size_t kWorthThreads = 4000;
    if (present.size() < kWorthThreads) {
      trace(first, base, present);
      trace(second, base, present);
      return;
    }
    std::array halves{Tracer(volumes_, rock_), Tracer(volumes_, rock_)};
    parallel_for(2,
                 [&](std::size_t half) { halves.at(half).trace(half == 0 ? first : second, base, present); });
    for (const Tracer& half : halves) faces.insert(faces.end(), half.faces.begin(), half.faces.end());
  }

  /// Paints the volumes on the grid of their planes, whose outermost cells are the margin.
  void trace_grid(const Box& region, int base, std::span<const int> present) {
    std::array<std::size_t, 3> count{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      planes_[axis].insert(planes_[axis].begin(), region.low[axis]);
      planes_[axis].push_back(region.high[axis]);
      count[axis] = planes_[axis].size() + 1;
    }
    stride_ = {1, count[0], count[0] * count[1]};
    cells_.assign(stride_[2] * count[2], base);
    for (const int index : present) paint(index);
    for (std::size_t z = 1; z + 1 < count[2]; ++z) {
      for (std::size_t y = 1; y + 1 < count[1]; ++y) {
        for (std::size_t x = 1; x + 1 < count[0]; ++x) emit({x, y, z});
      }
    }
  }

  void paint(int index) {
    std::array<std::size_t, 3> first{};
    std::array<std::size_t, 3> last{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::vector<Coordinate>& planes = planes_[axis];
      first[axis] = std::ranges::upper_bound(planes, volumes_[index].box.low[axis]) - planes.begin();
      last[axis] = std::ranges::lower_bound(planes, volumes_[index].box.high[axis]) - planes.begin();
    }
    const bool cut = is_cut(index);
    for (std::size_t z = first[2]; z <= last[2]; ++z) {
      for (std::size_t y = first[1]; y <= last[1]; ++y) {
        int* row = &cells_[y * stride_[1] + z * stride_[2]];
        for (std::size_t x = first[0]; x <= last[0]; ++x) {
          if (!cut || yields_to_cut(row[x])) row[x] = index;
        }
      }
    }
  }

  void emit(std::array<std::size_t, 3> at) {
    const std::size_t cell = at[0] + at[1] * stride_[1] + at[2] * stride_[2];
    if (is_solid(cells_[cell])) return;
    const Box air{{planes_[0][at[0] - 1], planes_[1][at[1] - 1], planes_[2][at[2] - 1]},
                  {planes_[0][at[0]], planes_[1][at[1]], planes_[2][at[2]]}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (const bool positive : {false, true}) {
        const int neighbour = cells_[positive ? cell - stride_[axis] : cell + stride_[axis]];
        if (!is_solid(neighbour)) continue;
        Face face{air, side_of(axis, positive), neighbour, cells_[cell]};
        face.area.low[axis] = face.area.high[axis] = positive ? air.low[axis] : air.high[axis];
        add(face);
      }
    }
  }

  /// Lengthens the last face that looks the same way, if this goes on from it along X or Y.
  void add(const Face& face) {
    std::size_t& last = last_on_side_[static_cast<std::size_t>(face.side)];
    if (last < faces.size() && faces[last].side == face.side && faces[last].solid == face.solid &&
        faces[last].air == face.air) {
      const std::size_t along = axis_of(face.side) == 0 ? 1 : 0;
      Box next = faces[last].area;
      next.low[along] = std::exchange(next.high[along], face.area.high[along]);
      if (next == face.area) {
        faces[last].area.high[along] = face.area.high[along];
        return;
      }
    }
    last = faces.size();
    faces.push_back(face);
  }

  std::span<const Volume> volumes_;
  bool rock_;
  std::array<std::vector<Coordinate>, 3> planes_;
  std::array<std::size_t, 3> stride_{};
  std::vector<int> cells_;
  std::array<std::size_t, 6> last_on_side_{};
};

}  // namespace

std::vector<Face> boundary(std::span<const Volume> volumes, const Box& region, bool rock) {
  std::vector<int> all(volumes.size());
  std::iota(all.begin(), all.end(), 0);
  Tracer tracer(volumes, rock);
  if (!region.empty()) tracer.trace(region, kBackground, all);
  return std::move(tracer.faces);
}

}  // namespace tilewright::csg
