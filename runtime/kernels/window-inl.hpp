// The lattice points round a block's pixels. Under one seed, neighbouring cells share their corners, so a
// kernel that needs only those hashes each point once. Included once per target.
#if defined(TILEWRIGHT_WINDOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_WINDOW_INL
#undef TILEWRIGHT_WINDOW_INL
#else
#define TILEWRIGHT_WINDOW_INL
#endif

#include "runtime/kernels/runs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {

class Window {
 public:
  static constexpr int kMostPoints = 1024;
  /// `kCount` floats for each point, row by row, with room to write and read whole vectors.
  template <int kCount>
  struct alignas(64) Table : std::array<float, std::size_t{kCount} * (kMostPoints + 2 * kGroup)> {};

  /// For the cells of (x, y), in 0..1, on a lattice of `columns` x `rows`.
  HWY_INLINE Window(Register x, Register y, int columns, int rows)
      : x_{offset_x_.data(), x.varies},
        y_{offset_y_.data(), y.varies},
        cell_x_{column_of_pixel_.data(), x.varies},
        cell_y_{row_of_pixel_.data(), y.varies},
        across_(locate(x, columns, cell_x_, x_)),
        down_(locate(y, rows, cell_y_, y_)),
        columns_(columns),
        rows_(rows) {}

  /// A block that spans the lattice's seam, or many cells for each pixel, has too many points.
  [[nodiscard]] bool is_small() const { return (across_.count + 1LL) * (down_.count + 1LL) <= kMostPoints; }

  /// Calls `body(point, units)` for each vector of points, with the number in 0..1 that each hashes to.
  template <class Body>
  HWY_INLINE void for_each_vector_of_points(std::uint64_t seed, Body body) const {
    HWY_ALIGN std::array<std::int32_t, kMostPoints + 2 * kGroup> columns;
    HWY_ALIGN std::array<std::int32_t, kMostPoints + 2 * kGroup> rows;
    HWY_ALIGN std::array<float, kMostPoints + kGroup> units;
    const Ints di;
    const int width = across_.count + 1;
    const int count = width * (down_.count + 1);
    for (int row = 0; row <= down_.count; ++row) {
      for (int at = 0; at < width; at += static_cast<int>(kLanes)) {
        const auto column = counting(di, across_.first + at);
        const int point = row * width + at;
        hn::StoreU(hn::IfThenZeroElse(hn::Eq(column, hn::Set(di, columns_)), column), di, &columns[point]);
        hn::StoreU(hn::Set(di, down_.first + row == rows_ ? 0 : down_.first + row), di, &rows[point]);
      }
    }
    hn::StoreU(hn::Zero(di), di, &columns[count]);
    hn::StoreU(hn::Zero(di), di, &rows[count]);
    const std::uint32_t padded = (count + kLanes - 1) / kLanes * kLanes;
    for (std::uint32_t point = 0; point < padded; point += kWideLanes) {
      const auto hash = cell_hashed(hn::Load(HalfInts(), &columns[point]), hn::Load(HalfInts(), &rows[point]),
                                    hn::Set(Hashes(), seed));
      hn::Store(unit_of(HalfFloats(), hash), HalfFloats(), &units[point]);
    }
    for (std::uint32_t point = 0; point < padded; point += kLanes)
      body(point, hn::Load(Floats(), &units[point]));
  }

  /// Sets each pixel to `blend(upper, lower, x, y)`. The first two are the four floats from its cell's top
  /// left and bottom left points on, and the others its place in the cell.
  template <int kCount, class Blend>
  HWY_INLINE void fill(float* out, const Table<kCount>& table, Blend blend) const {
    if ((x_.varies & kVariesDown) == 0) {
      fill_columns<true>(out, table, blend);
    } else {
      fill_columns<false>(out, table, blend);
    }
  }

 private:
  /// Going down, a vector of pixels mostly stays in the same cells, and keeps what it has loaded for them.
  template <bool kIsUpright, int kCount, class Blend>
  HWY_INLINE void fill_columns(float* out, const Table<kCount>& table, Blend blend) const {
    const Floats d;
    const Ints di;
    const int width = across_.count + 1;
    const Register xs = x_;
    const Register ys = y_;
    const Register columns = cell_x_;
    const Register rows = cell_y_;
    const auto load = []<class D>(D tag, Register from, std::uint32_t pixel) HWY_ATTR {
      return hn::Load(tag, from.group<hn::TFromD<D>>(pixel & ~(kGroup - 1)) + pixel % kGroup);
    };
    for (std::uint32_t left = 0; left < kBlockWidth; left += kLanes) {
      auto x = load(d, xs, left);
      for (std::uint32_t pixel = left; pixel < kBlockPixels;) {
        const auto column = load(di, columns, pixel);
        const auto row = load(di, rows, pixel);
        const auto point =
            (row - hn::Set(di, down_.first)) * hn::Set(di, width) + column - hn::Set(di, across_.first);
        HWY_ALIGN std::array<std::int32_t, kLanes> places;
        hn::Store(point * hn::Set(di, kCount), di, places.data());
        const std::array upper = load_fours(d, table.data(), places.data());
        const std::array lower = load_fours(d, table.data() + width * kCount, places.data());
        const auto is_in_same_cells = [&]() HWY_ATTR {
          const auto same_row = hn::Eq(load(di, rows, pixel), row);
          return hn::AllTrue(
              di, kIsUpright ? same_row : hn::And(same_row, hn::Eq(load(di, columns, pixel), column)));
        };
        do {
          if constexpr (!kIsUpright) x = load(d, xs, pixel);
          hn::Store(blend(upper, lower, x, load(d, ys, pixel)), d, out + pixel);
          pixel += kBlockWidth;
        } while (pixel < kBlockPixels && is_in_same_cells());
      }
    }
  }

  PerRun<float> offset_x_, offset_y_;
  PerRun<std::int32_t> column_of_pixel_, row_of_pixel_;
  Register x_, y_, cell_x_, cell_y_;
  Extent across_, down_;
  int columns_, rows_;
};

}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
