// Labels runs of pixels, not pixels, with no iteration budget. A run remembers how many times the search
// wrapped to reach it, so an island across the border has one box.
#include <algorithm>
#include <vector>

#include "runtime/filters/filters.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

struct Run {
  int begin, end;
  int island = -1;
  std::array<int, 2> shift{};
};

struct Island {
  std::int64_t area = 0;
  std::array<int, 2> low{1 << 30, 1 << 30};
  std::array<int, 2> high{-(1 << 30), -(1 << 30)};
};

std::vector<Run> runs_of(std::span<const float> row) {
  std::vector<Run> runs;
  for (auto at = row.begin(); (at = std::find(at, row.end(), 1.0F)) != row.end();) {
    const auto end = std::find(at, row.end(), 0.0F);
    runs.push_back({static_cast<int>(at - row.begin()), static_cast<int>(end - row.begin())});
    at = end;
  }
  return runs;
}

class Labeller {
 public:
  Labeller(const Image& mask, bool diagonal, bool repeats)
      : size_{mask.width(), mask.height()},
        reach_(diagonal ? 1 : 0),
        repeats_(repeats),
        rows_(mask.height()) {
    parallel_for(rows_.size(), [&](std::size_t y) {
      rows_[y] = runs_of({mask.row<float>(static_cast<int>(y)), static_cast<std::size_t>(size_[0])});
    });
    for (int y = 0; y < size_[1]; ++y) {
      for (Run& run : rows_[y]) {
        if (run.island < 0) explore(run, y);
      }
    }
  }

  void paint_row(int y, std::array<Image, 4>& planes) const {
    for (Image& plane : planes) std::fill_n(plane.row<float>(y), size_[0], 0);
    for (const Run& run : rows_[y]) {
      const Island& island = islands_[run.island];
      const auto fill = [&](std::size_t plane, double value) {
        std::fill(planes.at(plane).row<float>(y) + run.begin, planes.at(plane).row<float>(y) + run.end,
                  static_cast<float>(value));
      };
      // An island that goes all the way round has no box on that axis but the image's.
      const auto place = [&](std::size_t axis, int at) {
        const int extent = island.high.at(axis) - island.low.at(axis);
        return extent >= size_.at(axis) ? (at + 0.5) / size_.at(axis)
                                        : (at + run.shift.at(axis) - island.low.at(axis) + 0.5) / extent;
      };
      fill(0, run.island % (1 << 24));
      fill(1, static_cast<double>(island.area) / size_[0] / size_[1]);
      fill(3, place(1, y));
      for (int x = run.begin; x < run.end; ++x) planes[2].row<float>(y)[x] = static_cast<float>(place(0, x));
    }
  }

 private:
  void explore(Run& first, int first_row) {
    first.island = static_cast<int>(islands_.size());
    Island& island = islands_.emplace_back();
    for (pending_.assign(1, {&first, first_row}); !pending_.empty();) {
      const auto [run, y] = pending_.back();
      pending_.pop_back();
      island.area += run->end - run->begin;
      island.low = {std::min(island.low[0], run->begin + run->shift[0]),
                    std::min(island.low[1], y + run->shift[1])};
      island.high = {std::max(island.high[0], run->end + run->shift[0]),
                     std::max(island.high[1], y + 1 + run->shift[1])};
      for (const int dy : {-1, 0, 1}) {
        for (int lap = repeats_ ? -1 : 0; lap <= (repeats_ ? 1 : 0); ++lap)
          visit(*run, y + dy, dy == 0 ? 1 : reach_, lap * size_[0]);
      }
    }
  }

  /// Claims the runs of row `y` that touch `from` when they are moved by `dx`.
  void visit(const Run& from, int y, int reach, int dx) {
    const int row = wrap_index(y, size_[1], Wrap::Repeat);
    if (row != y && !repeats_) return;
    std::vector<Run>& runs = rows_[row];
    for (auto run = std::ranges::upper_bound(runs, from.begin - reach - dx, {}, &Run::end);
         run != runs.end() && run->begin + dx < from.end + reach; ++run) {
      if (run->island >= 0) continue;
      run->island = from.island;
      constexpr int kFarthest = 1 << 28;
      run->shift = {std::clamp(from.shift[0] + dx, -kFarthest, kFarthest),
                    std::clamp(from.shift[1] + y - row, -kFarthest, kFarthest)};
      pending_.emplace_back(&*run, row);
    }
  }

  std::array<int, 2> size_;
  int reach_;
  bool repeats_;
  std::vector<std::vector<Run>> rows_;
  std::vector<Island> islands_;
  std::vector<std::pair<Run*, int>> pending_;
};

}  // namespace

std::array<Image, 4> label_islands(const Image& mask, bool diagonal, Wrap wrap) {
  const Labeller labeller(mask, diagonal, wrap == Wrap::Repeat);
  std::array<Image, 4> planes;
  for (Image& plane : planes) plane = Image(Format::F32, mask.width(), mask.height());
  parallel_for(mask.height(), [&](std::size_t y) { labeller.paint_row(static_cast<int>(y), planes); });
  return planes;
}

}  // namespace tilewright
