// Tables of lattice points, and blending between them. Neighbouring cells share their corners, so a kernel that
// needs only those hashes each point once. Included once per target.
#if defined(TILEWRIGHT_LATTICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_LATTICE_INL
#undef TILEWRIGHT_LATTICE_INL
#else
#define TILEWRIGHT_LATTICE_INL
#endif

#include "runtime/kernels/runs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {

/// The corners of a rectangle of cells. A table holds `Noise::kCount` floats for each, row by row.
struct Window {
  static constexpr int kBatch = 1024;  ///< Points that are hashed together.
  /// Past its last point, a table needs room for so many floats, since whole vectors are written and read.
  static constexpr int kSlack = 2 * kGroup;

  Extent across, down;

  [[nodiscard]] int width() const { return across.count + 1; }
  [[nodiscard]] std::int64_t points() const { return width() * (down.count + 1LL); }
};

/// Requires: a window no wider than a batch.
template <class Noise>
HWY_NOINLINE void tabulate(Window window, ir::Lattice lattice, std::uint64_t seed, float* table) {
  HWY_ALIGN std::array<std::int32_t, Window::kBatch + 2 * kGroup> columns;
  HWY_ALIGN std::array<std::int32_t, Window::kBatch + 2 * kGroup> rows;
  HWY_ALIGN std::array<float, Window::kBatch + kGroup> units;
  const Ints di;
  const int width = window.width();
  const int last_row = window.down.first + window.down.count;
  for (int row = window.down.first; row <= last_row;) {
    int count = 0;
    for (; row <= last_row && count + width <= Window::kBatch; ++row, count += width) {
      for (int at = 0; at < width; at += static_cast<int>(kLanes)) {
        const auto column = counting(di, window.across.first + at);
        hn::StoreU(hn::IfThenZeroElse(hn::Eq(column, hn::Set(di, lattice.columns)), column), di,
                   &columns[count + at]);
        hn::StoreU(hn::Set(di, row == lattice.rows ? 0 : row), di, &rows[count + at]);
      }
    }
    hn::StoreU(hn::Zero(di), di, &columns[count]);
    hn::StoreU(hn::Zero(di), di, &rows[count]);
    const std::size_t padded = (count + kLanes - 1) / kLanes * kLanes;
    for (std::size_t point = 0; point < padded; point += kWideLanes) {
      const auto hash = cell_hashed(hn::Load(HalfInts(), &columns[point]), hn::Load(HalfInts(), &rows[point]),
                                    hn::Set(Hashes(), seed));
      hn::Store(unit_of(HalfFloats(), hash), HalfFloats(), &units[point]);
    }
    for (std::size_t point = 0; point < padded; point += kLanes) {
      const std::array numbers = Noise::numbers_of(hn::Load(Floats(), &units[point]));
      if constexpr (Noise::kCount == 1) {
        hn::StoreU(numbers[0], Floats(), table + point);
      } else {
        hn::StoreInterleaved2(numbers[0], numbers[1], Floats(), table + 2 * point);
      }
    }
    table += std::ptrdiff_t{count} * Noise::kCount;
  }
}

/// Where a pixel lies in its cell along one axis, and the weight that this gives the far side.
struct Along {
  FloatVector offset, weight;

  static HWY_INLINE Along at(FloatVector offset) { return {offset, eased(offset)}; }
};

/// The cells that a block's pixels lie in.
class Cells {
 public:
  /// For (x, y) in 0..1.
  HWY_INLINE Cells(Register x, Register y, ir::Lattice lattice)
      : x_{offset_x_.data(), x.varies},
        y_{offset_y_.data(), y.varies},
        column_{column_of_pixel_.data(), x.varies},
        row_{row_of_pixel_.data(), y.varies},
        touched_{locate(x, lattice.columns, column_, x_), locate(y, lattice.rows, row_, y_)} {}

  [[nodiscard]] const Window& touched() const { return touched_; }

  /// Sets each pixel to `Noise::blend(upper, lower, x, y)`. The first two are the four floats from its cell's top
  /// left and bottom left points on. `starts` has the place in `tables` of a table of `window` for each seed.
  template <class Noise>
  HWY_INLINE void fill(float* out, const float* tables, Window window, const Seeds& seeds,
                       const std::int32_t* starts) const {
    const int stride = window.width() * Noise::kCount;
    const int origin = window.down.first * stride + window.across.first * Noise::kCount;
    if (!seeds.values.is_list() && (x_.varies & kVariesDown) == 0 && (y_.varies & kVariesAcross) == 0)
      return fill_upright<Noise>(out, tables, stride, starts[0] - origin);

    const Ints di;
    HWY_ALIGN std::array<std::int32_t, kBlockPixels> places;
    for_each_vector<kLanes>(kVaries, [&, columns = column_, rows = row_, seeds](std::uint32_t group,
                                                                               std::uint32_t lane) HWY_ATTR {
      const auto start = seeds.values.is_list()
                             ? looked_up(starts, seeds.values.varies, words_at(seeds.unit, group + lane))
                             : hn::Set(di, starts[0]);
      const auto column = words_at(columns, group + lane);
      hn::Store(start - hn::Set(di, origin) + words_at(rows, group + lane) * hn::Set(di, stride) +
                    (Noise::kCount == 2 ? column + column : column),
                di, &places[group + lane]);
    });
    fill_columns<Noise>(out, tables, stride, places.data());
  }

 private:
  HWY_INLINE static FloatVector floats_at(const Register& from, std::uint32_t pixel) {
    return hn::BitCast(Floats(), words_at(from, pixel));
  }

  /// Going down, a vector of pixels mostly stays in the same cells, and keeps what it has loaded for them.
  template <class Noise>
  HWY_INLINE void fill_columns(float* out, const float* tables, int stride, const std::int32_t* places) const {
    const Floats d;
    const Register xs = x_;
    const Register ys = y_;
    for (std::uint32_t left = 0; left < kBlockWidth; left += kLanes) {
      for (std::uint32_t pixel = left; pixel < kBlockPixels;) {
        const auto held = hn::Load(Ints(), places + pixel);
        const std::array upper = load_fours(d, tables, places + pixel);
        const std::array lower = load_fours(d, tables + stride, places + pixel);
        do {
          hn::Store(Noise::blend(upper, lower, Along::at(floats_at(xs, pixel)), Along::at(floats_at(ys, pixel))), d,
                    out + pixel);
          pixel += kBlockWidth;
        } while (pixel < kBlockPixels && hn::AllTrue(Ints(), hn::Eq(hn::Load(Ints(), places + pixel), held)));
      }
    }
  }

  /// Where the lattice's rows are the block's, the lower edge of one cell is the upper edge of the next.
  template <class Noise>
  HWY_INLINE void fill_upright(float* out, const float* tables, int stride, int start) const {
    const Floats d;
    std::array<Along, kBlockHeight> downs;
    std::array<int, kBlockHeight + 1> rows;
    for (std::uint32_t y = 0; y < kBlockHeight; ++y) {
      downs[y] = Along::at(floats_at(y_, y * kBlockWidth));
      rows[y] = *row_.group<std::int32_t>(y * kBlockWidth);
    }
    rows.back() = -1;
    for (std::uint32_t left = 0; left < kBlockWidth; left += kLanes) {
      const Along across = Along::at(floats_at(x_, left));
      const auto column = words_at(column_, left);
      HWY_ALIGN std::array<std::int32_t, kLanes> places;
      hn::Store((Noise::kCount == 2 ? column + column : column) + hn::Set(Ints(), start), Ints(), places.data());
      const auto edge = [&](int row) HWY_ATTR {
        return load_fours(d, tables + std::ptrdiff_t{row} * stride, places.data());
      };
      for (std::uint32_t y = 0; y < kBlockHeight;) {
        std::array lower = edge(rows[y]);
        for (int row = rows[y]; rows[y] == row; ++row) {
          const std::array upper = lower;
          lower = edge(row + 1);
          for (; rows[y] == row; ++y)
            hn::Store(Noise::blend(upper, lower, across, downs[y]), d, out + y * kBlockWidth + left);
        }
      }
    }
  }

  PerRun<float> offset_x_, offset_y_;
  PerRun<std::int32_t> column_of_pixel_, row_of_pixel_;
  Register x_, y_, column_, row_;
  Window touched_;
};

}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
