// Tables of lattice points, and blending between them. Neighbouring cells share their corners, so a kernel
// that needs only those hashes each point once. Included once per target.
#if defined(TILEWRIGHT_LATTICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_LATTICE_INL
#undef TILEWRIGHT_LATTICE_INL
#else
#define TILEWRIGHT_LATTICE_INL
#endif

#include "runtime/kernels/runs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {

/// The cells that a block touches on one axis.
struct Extent {
  int first, count;
};

/// For positions in 0..1 among so many cells.
HWY_INLINE Extent extent_of(Register positions, int cells) {
  auto least = hn::Set(Ints(), cells);
  auto most = hn::Zero(Ints());
  for_each_vector<kLanes>(positions.varies, [&](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
    const auto cell = in_cell(hn::Load(Floats(), positions.group(group) + lane), cells).cell;
    least = hn::Min(least, cell);
    most = hn::Max(most, cell);
  });
  const int first = hn::GetLane(hn::MinOfLanes(Ints(), least));
  return {first, hn::GetLane(hn::MaxOfLanes(Ints(), most)) - first + 1};
}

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

/// A table of one window for each seed of a block.
struct Tables {
  const float* floats;
  const std::int32_t* starts;  ///< Where each seed's begins.
  Window window;
};

/// Sets each pixel to `Noise::blend(upper, lower, x, y)`. The first two are the four floats from its cell's
/// top left and bottom left points on.
template <class Noise>
class Blender {
 public:
  /// For (x, y) in 0..1.
  HWY_INLINE Blender(Register x, Register y, ir::Lattice lattice, Tables tables)
      : x_(x), y_(y), lattice_(lattice), tables_(tables), stride_(tables.window.width() * Noise::kCount) {}

  HWY_INLINE void fill(float* out, const Seeds& seeds) const {
    if (!seeds.values.is_list() && (x_.varies & kVariesDown) == 0 && (y_.varies & kVariesAcross) == 0) {
      fill_upright(out);
    } else {
      fill_warped(out, seeds);
    }
  }

 private:
  /// With cells counted from the window's first.
  HWY_INLINE static InCell in_window(const Register& positions, std::uint32_t pixel, int cells,
                                     Extent window) {
    const InCell found = in_cell(hn::BitCast(Floats(), words_at(positions, pixel)), cells);
    return {found.cell - hn::Set(Ints(), window.first), found.offset};
  }
  [[nodiscard]] HWY_INLINE InCell across(std::uint32_t pixel) const {
    return in_window(x_, pixel, lattice_.columns, tables_.window.across);
  }
  [[nodiscard]] HWY_INLINE InCell down(std::uint32_t pixel) const {
    return in_window(y_, pixel, lattice_.rows, tables_.window.down);
  }
  HWY_INLINE static hn::Vec<Ints> floats_before(hn::Vec<Ints> column) {
    return Noise::kCount == 2 ? column + column : column;
  }

  /// Going down, a vector of pixels mostly stays in the same cells, and keeps what it has loaded for them.
  HWY_INLINE void fill_warped(float* out, Seeds seeds) const {
    const Floats d;
    const Ints di;
    HWY_ALIGN std::array<std::int32_t, kBlockPixels> places;
    std::array<std::array<Along, 2>, kBlockPixels / kLanes> within;
    const auto first = hn::Set(di, tables_.starts[0]);
    for (std::uint32_t pixel = 0; pixel < kBlockPixels; pixel += kLanes) {
      const InCell x = across(pixel);
      const InCell y = down(pixel);
      const auto start = seeds.values.is_list()
                             ? looked_up(tables_.starts, seeds.values.varies, words_at(seeds.unit, pixel))
                             : first;
      hn::Store(start + y.cell * hn::Set(di, stride_) + floats_before(x.cell), di, &places[pixel]);
      within[pixel / kLanes] = {Along::at(x.offset), Along::at(y.offset)};
    }
    for (std::uint32_t left = 0; left < kBlockWidth; left += kLanes) {
      for (std::uint32_t pixel = left; pixel < kBlockPixels;) {
        const auto held = hn::Load(di, &places[pixel]);
        const std::array upper = load_fours(d, tables_.floats, &places[pixel]);
        const std::array lower = load_fours(d, tables_.floats + stride_, &places[pixel]);
        do {
          hn::Store(Noise::blend(upper, lower, within[pixel / kLanes][0], within[pixel / kLanes][1]), d,
                    out + pixel);
          pixel += kBlockWidth;
        } while (pixel < kBlockPixels && hn::AllTrue(di, hn::Eq(hn::Load(di, &places[pixel]), held)));
      }
    }
  }

  /// Where the lattice's rows are the block's, the lower edge of one cell is the upper edge of the next.
  HWY_INLINE void fill_upright(float* out) const {
    const Floats d;
    std::array<Along, kBlockHeight> downs;
    std::array<int, kBlockHeight + 1> rows;
    for (std::uint32_t y = 0; y < kBlockHeight; ++y) {
      const InCell found = down(y * kBlockWidth);
      downs[y] = Along::at(found.offset);
      rows[y] = hn::GetLane(found.cell);
    }
    rows.back() = -1;
    for (std::uint32_t left = 0; left < kBlockWidth; left += kLanes) {
      const InCell found = across(left);
      const Along x = Along::at(found.offset);
      HWY_ALIGN std::array<std::int32_t, kLanes> columns;
      hn::Store(floats_before(found.cell), Ints(), columns.data());
      const auto edge = [&](int row) HWY_ATTR {
        return load_fours(d, tables_.floats + tables_.starts[0] + std::ptrdiff_t{row} * stride_,
                          columns.data());
      };
      for (std::uint32_t y = 0; y < kBlockHeight;) {
        std::array lower = edge(rows[y]);
        for (int row = rows[y]; rows[y] == row; ++row) {
          const std::array upper = lower;
          lower = edge(row + 1);
          for (; rows[y] == row; ++y)
            hn::Store(Noise::blend(upper, lower, x, downs[y]), d, out + y * kBlockWidth + left);
        }
      }
    }
  }

  Register x_, y_;
  ir::Lattice lattice_;
  Tables tables_;
  int stride_;
};

}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
