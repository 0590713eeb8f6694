// Kernels that average several samples for each pixel. One sample is worth 16/255, so positions are doubles.
// Each first bounds its answer over the block and then over a vector, and samples only where an edge passes.
#include <algorithm>
#include <cmath>

#include "grammar/diagnostic.hpp"
#include "runtime/kernels/kernel.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/supersampled.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

constexpr Doubles d;
using Vector = hn::Vec<Doubles>;
using Channels = std::array<Vector, 4>;

/// Sample k of 4 x 4, within its pixel.
constexpr double sample_x(int k) { return (2 * (k % 4) + 1) / 8.0; }
constexpr double sample_y(int k) { return sample_x(k / 4); }

/// The top left corners of a vector of pixels, and the way from there to authored units.
struct Corners {
  Vector x, y;
  double unit_x, unit_y;

  HWY_INLINE Corners(const PixelBlock& block, std::uint32_t index, ir::Pair pixel_size)
      : x(counting(d, block.x + index % kBlockWidth)),
        y(splat(x, block.y + index / kBlockWidth)),
        unit_x(pixel_size[0]),
        unit_y(pixel_size[1]) {}
  [[nodiscard]] HWY_INLINE Vector across(double offset) const {
    return (x + hn::Set(d, offset)) * hn::Set(d, unit_x);
  }
  [[nodiscard]] HWY_INLINE Vector down(double offset) const {
    return (y + hn::Set(d, offset)) * hn::Set(d, unit_y);
  }
};

HWY_INLINE void put(Vector value, float* to) {
  hn::Store(hn::DemoteTo(HalfFloats(), value), HalfFloats(), to);
}

struct RoundedBox {
  double x, y, half_width, half_height, radius;

  [[nodiscard]] HWY_INLINE Vector distance(Vector at_x, Vector at_y) const {
    const Vector p = hn::Abs(at_x - hn::Set(d, x)) - hn::Set(d, half_width - radius);
    const Vector q = hn::Abs(at_y - hn::Set(d, y)) - hn::Set(d, half_height - radius);
    const Vector out_x = greater(p, hn::Zero(d));
    const Vector out_y = greater(q, hn::Zero(d));
    return hn::Sqrt(out_x * out_x + out_y * out_y) + lesser(greater(p, q), hn::Zero(d)) - hn::Set(d, radius);
  }
};

HWY_NOINLINE void cover_near_box(const ir::BoxCoverage& box, const PixelBlock& block, Register& out) {
  const ir::Pair pixel_size = box.pixel_size;
  const double outline = box.outline;
  const RoundedBox outer{box.centre[0], box.centre[1], box.half_size[0], box.half_size[1], box.corner_radius};
  const RoundedBox hole{outer.x, outer.y, outer.half_width - outline, outer.half_height - outline,
                        std::max(outer.radius - outline, 0.0)};
  const auto distance = [&](Vector x, Vector y) HWY_ATTR {
    return outline > 0 ? greater(outer.distance(x, y), hn::Neg(hole.distance(x, y))) : outer.distance(x, y);
  };
  const double unit = std::max(pixel_size[0], pixel_size[1]);
  const double rounding =
      1e-14 * (std::abs(outer.x) + std::abs(outer.y) + outer.half_width + outer.half_height);

  const double middle_x = (block.x + kBlockWidth / 2.0) * pixel_size[0];
  const double middle_y = (block.y + kBlockHeight / 2.0) * pixel_size[1];
  const double block_reach = 0.56 * kBlockWidth * unit + rounding;  // half the block's diagonal
  static_assert(kBlockHeight * 2 <= kBlockWidth);
  const double middle = hn::GetLane(distance(hn::Set(d, middle_x), hn::Set(d, middle_y)));
  if (std::abs(middle) > block_reach) {
    fill(out, middle < 0 ? 1 : 0);
    return;
  }
  out.varies = kVaries;
  for (std::uint32_t i = 0; i < kBlockPixels; i += kWideLanes) {
    const Corners corners(block, i, pixel_size);
    const Vector centre = distance(corners.across(0.5), corners.down(0.5));
    Vector covered = hn::IfThenElseZero(hn::Lt(centre, hn::Zero(d)), hn::Set(d, 1));
    if (!hn::AllTrue(d, hn::Gt(hn::Abs(centre), hn::Set(d, 0.54 * unit + rounding)))) {
      covered = hn::Zero(d);
      for (int k = 0; k < 16; ++k) {
        const auto inside =
            hn::Le(distance(corners.across(sample_x(k)), corners.down(sample_y(k))), hn::Zero(d));
        covered = covered + hn::IfThenElseZero(inside, hn::Set(d, 1.0 / 16));
      }
    }
    put(covered, out.group(0) + i);
  }
}

/// Most of a stack's shapes lie far from any one block, so that is all that is asked at first.
void box_coverage(const Instruction& instruction, const PixelBlock& block) {
  const auto& box = ir::attributes_of<ir::BoxCoverage>(instruction);
  Register& out = block.registers[instruction.out[0]];
  const auto misses = [&box](std::size_t axis, int first, double count) {
    const double reach = box.half_size[axis] + (count / 2 + 1) * box.pixel_size[axis];
    return std::abs((first + count / 2) * box.pixel_size[axis] - box.centre[axis]) > reach * (1 + 1e-12);
  };
  if (misses(1, block.y, kBlockHeight) || misses(0, block.x, kBlockWidth)) return fill(out, 0);
  cover_near_box(box, block, out);
}

/// From sums of premultiplied colour and of alpha over `count` samples, a straight colour and its alpha.
HWY_INLINE Channels weighted_mean(const Channels& sums, double count) {
  const Vector inverse = hn::Set(d, 1) / sums[3];
  return {saturated(sums[0] * inverse), saturated(sums[1] * inverse), saturated(sums[2] * inverse),
          sums[3] / hn::Set(d, count)};
}

struct Bands {
  double dx, dy, width;
  std::span<const double> colours;

  [[nodiscard]] HWY_INLINE Vector at(Vector x, Vector y) const {
    return hn::Floor((x * hn::Set(d, dx) + y * hn::Set(d, dy)) / hn::Set(d, width));
  }

  /// Rounding is monotonic, so two opposite corner samples bound the bands of all between them.
  [[nodiscard]] HWY_INLINE std::array<Vector, 2> extremes(const Corners& corners, double right,
                                                          double bottom) const {
    const bool same_way = (dx < 0) == (dy < 0);
    return {at(corners.across(0.125), corners.down(same_way ? 0.125 : bottom - 0.125)),
            at(corners.across(right - 0.125), corners.down(same_way ? bottom - 0.125 : 0.125))};
  }

  [[nodiscard]] HWY_INLINE Channels colour_of(Vector band) const {
    const double count = static_cast<double>(colours.size()) / 4;
    const Vector index =
        clamped(band - hn::Floor(band / hn::Set(d, count)) * hn::Set(d, count), 0, count - 1);
    if (const double first = hn::GetLane(index); hn::AllTrue(d, hn::Eq(index, hn::Set(d, first)))) {
      const double* colour = &colours[static_cast<std::size_t>(first) * 4];
      return {hn::Set(d, colour[0]), hn::Set(d, colour[1]), hn::Set(d, colour[2]), hn::Set(d, colour[3])};
    }
    const auto offset =
        hn::ShiftLeft<2>(hn::PromoteTo(hn::RebindToSigned<Doubles>(), hn::DemoteTo(HalfInts(), index)));
    return {hn::GatherIndex(d, colours.data(), offset), hn::GatherIndex(d, &colours[1], offset),
            hn::GatherIndex(d, &colours[2], offset), hn::GatherIndex(d, &colours[3], offset)};
  }

  [[nodiscard]] HWY_INLINE Channels pixels(const Corners& corners) const {
    const auto [first, last] = extremes(corners, 1, 1);
    Channels result = colour_of(first);
    const auto agree = hn::Eq(first, last);
    if (hn::AllTrue(d, agree)) return result;
    Channels sums{hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
    const auto add = [&sums](const Channels& c) HWY_ATTR {
      sums = {sums[0] + c[3] * c[0], sums[1] + c[3] * c[1], sums[2] + c[3] * c[2], sums[3] + c[3]};
    };
    // A pixel usually meets just two bands, whose colours are then looked up once.
    const bool two_bands = hn::AllTrue(d, hn::Le(hn::Abs(last - first), hn::Set(d, 1)));
    const Channels other = colour_of(last);
    for (int k = 0; k < 16; ++k) {
      const Vector band = at(corners.across(sample_x(k)), corners.down(sample_y(k)));
      const auto pick = [&, is_first = hn::Eq(band, first)](std::size_t c)
                            HWY_ATTR { return hn::IfThenElse(is_first, result[c], other[c]); };
      add(two_bands ? Channels{pick(0), pick(1), pick(2), pick(3)} : colour_of(band));
    }
    const Channels mean = weighted_mean(sums, 16);
    for (std::size_t c = 0; c < 4; ++c) result[c] = hn::IfThenElse(agree, result[c], mean[c]);
    return result;
  }
};

/// The edges that cross a block, where no pixel is wide enough to meet two. A pixel's colour then follows
/// from how many of its samples lie past each, so the colours are mixed once for the block.
class Edges {
 public:
  static constexpr int kMost = 8;

  HWY_INLINE Edges(const Bands& bands, double first_band, int count) : count_(count) {
    for (int edge = 0; edge < count; ++edge) {
      starts_[edge] = start_of(first_band + edge + 1, bands.width);
      mix(bands.colour_of(hn::Set(d, first_band + edge)), bands.colour_of(hn::Set(d, first_band + edge + 1)),
          &colours_[std::size_t{64} * edge]);
    }
  }

  HWY_INLINE void paint(const Bands& bands, const PixelBlock& block, ir::Pair pixel_size,
                        const std::array<float*, 4>& out) const {
    // The two parts of each sample's way along the direction, from the least to the greatest.
    HWY_ALIGN std::array<std::array<double, kBlockWidth>, 4> across;
    std::array<double, 4> down{};
    HWY_ALIGN std::array<std::int32_t, kBlockPixels> places;
    for (std::uint32_t x = 0; x < kBlockWidth; x += kWideLanes) {
      for (int k = 0; k < 4; ++k) {
        hn::Store(
            Corners(block, x, pixel_size).across(sample_x(bands.dx < 0 ? 3 - k : k)) * hn::Set(d, bands.dx),
            d, &across[k][x]);
      }
    }
    for (std::uint32_t y = 0; y < kBlockHeight; ++y) {
      for (int k = 0; k < 4; ++k)
        down[k] = (block.y + y + sample_x(bands.dy < 0 ? 3 - k : k)) * pixel_size[1] * bands.dy;
      for (std::uint32_t x = 0; x < kBlockWidth; x += kWideLanes) {
        const Vector past = samples_past(
            [&](int k) HWY_ATTR { return hn::Load(d, &across[k % 4][x]) + hn::Set(d, down[k / 4]); });
        hn::Store(hn::ShiftLeft<2>(hn::DemoteTo(HalfInts(), past)), HalfInts(), &places[y * kBlockWidth + x]);
      }
    }
    for (std::uint32_t i = 0; i < kBlockPixels; i += kLanes) {
      const std::array colour = load_fours(Floats(), colours_.data(), &places[i]);
      for (std::size_t c = 0; c < 4; ++c) hn::Store(colour[c], Floats(), out[c] + i);
    }
  }

 private:
  /// The least way along the direction that `Bands::at` puts in this band.
  static double start_of(double band, double width) {
    constexpr double kFar = std::numeric_limits<double>::infinity();
    double start = band * width;
    while (band != 0 && start / width >= band) start = std::nextafter(start, -kFar);
    while (start / width < band) start = std::nextafter(start, kFar);
    return start;
  }

  /// Writes the colours for 0 to 16 samples of `after`.
  HWY_INLINE static void mix(const Channels& before, const Channels& after, float* to) {
    HWY_ALIGN std::array<std::array<float, 16>, 4> mixed;
    for (std::uint32_t samples = 0; samples < 16; samples += kWideLanes) {
      const Vector late = counting(d, samples) * after[3];
      const Vector early = (hn::Set(d, 16) - counting(d, samples)) * before[3];
      const auto sum = [&](std::size_t c) HWY_ATTR { return early * before[c] + late * after[c]; };
      const Channels mean = weighted_mean({sum(0), sum(1), sum(2), early + late}, 16);
      for (std::size_t c = 0; c < 4; ++c) put(mean[c], &mixed[c][samples]);
    }
    for (std::size_t c = 0; c < 4; ++c) {
      to[c] = static_cast<float>(hn::GetLane(before[c]));
      for (std::size_t samples = 1; samples < 16; ++samples) to[4 * samples + c] = mixed[c][samples];
      to[64 + c] = static_cast<float>(hn::GetLane(after[c]));
    }
  }

  /// Summed over the edges. `way(k)` is least for sample 0 and greatest for 15.
  template <class Way>
  [[nodiscard]] HWY_INLINE Vector samples_past(Way way) const {
    Vector past = hn::Zero(d);
    for (int edge = 0; edge < count_; ++edge) {
      const Vector start = hn::Set(d, starts_[edge]);
      const auto wholly = hn::Ge(way(0), start);
      if (hn::AllFalse(d, hn::AndNot(wholly, hn::Ge(way(15), start)))) {
        past = past + hn::IfThenElseZero(wholly, hn::Set(d, 16));
        continue;
      }
      for (int k = 0; k < 16; ++k) past = past + hn::IfThenElseZero(hn::Ge(way(k), start), hn::Set(d, 1));
    }
    return past;
  }

  int count_;
  std::array<double, kMost> starts_{};
  std::array<float, 4 * (16 * kMost + 1)> colours_;  // by the samples past, four channels each
};

void stripes(const Instruction& instruction, const PixelBlock& block) {
  const auto& stripes = ir::attributes_of<ir::Stripes>(instruction);
  const ir::Pair pixel_size = stripes.pixel_size;
  const Bands bands{stripes.direction[0], stripes.direction[1], stripes.width, stripes.colours};
  const auto [first, last] = bands.extremes(Corners(block, 0, pixel_size), kBlockWidth, kBlockHeight);
  const bool one_band = hn::GetLane(first) == hn::GetLane(last);
  const std::uint32_t varies =
      one_band ? kUniform : (bands.dx != 0 ? kVariesAcross : 0) | (bands.dy != 0 ? kVariesDown : 0);
  for (std::size_t c = 0; c < 4; ++c) block.registers[instruction.out[c]].varies = varies;
  const double edges = std::abs(hn::GetLane(last) - hn::GetLane(first));
  const double pixel_span = std::abs(bands.dx) * pixel_size[0] + std::abs(bands.dy) * pixel_size[1];
  if (varies == kVaries && edges <= Edges::kMost && pixel_span <= bands.width) {
    const auto out = [&](std::size_t c) { return block.registers[instruction.out[c]].group(0); };
    return Edges(bands, hn::GetLane(lesser(first, last)), static_cast<int>(edges))
        .paint(bands, block, pixel_size, {out(0), out(1), out(2), out(3)});
  }
  for_each_vector<kWideLanes>(varies, [&](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
    const Channels colour = bands.pixels(Corners(block, group + lane, pixel_size));
    for (std::size_t c = 0; c < 4; ++c)
      put(colour[c], block.registers[instruction.out[c]].group(group) + lane);
  });
}

/// How one axis of a cropped image lies on the canvas.
struct Stretch {
  double first, count, offset, size;

  [[nodiscard]] HWY_INLINE int taps() const { return std::max(1, static_cast<int>(std::ceil(count / size))); }
  [[nodiscard]] HWY_INLINE Vector coverage(Vector pixel) const {
    return greater(
        lesser(pixel + hn::Set(d, 1), hn::Set(d, offset + size)) - greater(pixel, hn::Set(d, offset)),
        hn::Zero(d));
  }
  /// The two texels round a tap, and the weight of the second.
  [[nodiscard]] HWY_INLINE std::array<Vector, 3> tap(Vector pixel, int index) const {
    const Vector at =
        (clamped(pixel + hn::Set(d, (index + 0.5) / taps()), offset, offset + size) - hn::Set(d, offset)) *
            hn::Set(d, count / size) -
        hn::Set(d, 0.5);
    const Vector low = hn::Floor(at);
    return {clamped(low, 0, count - 1) + hn::Set(d, first),
            clamped(low + hn::Set(d, 1), 0, count - 1) + hn::Set(d, first), at - low};
  }
};

HWY_INLINE Channels premultiplied(const Image& image, Vector x, Vector y) {
  const auto texels = hn::GatherIndex(HalfInts(), image.row<std::int32_t>(0),
                                      hn::DemoteTo(HalfInts(), y * splat(y, image.width()) + x));
  const auto channel = [&](int c) HWY_ATTR {
    return hn::PromoteTo(d, hn::And(hn::ShiftRightSame(texels, 8 * c), hn::Set(HalfInts(), 255))) /
           hn::Set(d, 255);
  };
  const Vector alpha = channel(3);
  return {channel(0) * alpha, channel(1) * alpha, channel(2) * alpha, alpha};
}

void place(const Instruction& instruction, const PixelBlock& block) {
  const auto& place = ir::attributes_of<ir::Place>(instruction);
  const Image& image = *block.inputs[instruction.in[0]];
  const Stretch across{place.source_corner[0], place.source_size[0], place.corner[0], place.size[0]};
  const Stretch down{place.source_corner[1], place.source_size[1], place.corner[1], place.size[1]};
  if (image.format() != Format::Rgba8 || across.first + across.count > image.width() ||
      down.first + down.count > image.height()) {
    throw Error("a bound image is not the 8-bit image that was compiled for");
  }
  for (std::uint32_t i = 0; i < kBlockPixels; i += kWideLanes) {
    const Corners corners(block, i, {1, 1});
    const auto on_canvas = hn::And(hn::Lt(corners.x, hn::Set(d, place.canvas_size[0])),
                                   hn::Lt(corners.y, hn::Set(d, place.canvas_size[1])));
    const Vector coverage =
        hn::IfThenElseZero(on_canvas, across.coverage(corners.x) * down.coverage(corners.y));
    Channels sums{hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
    const int rows = hn::AllTrue(d, hn::Eq(coverage, hn::Zero(d))) ? 0 : down.taps();
    for (int row = 0; row < rows; ++row) {
      const auto [top, bottom, fy] = down.tap(corners.y, row);
      for (int column = 0; column < across.taps(); ++column) {
        const auto [left, right, fx] = across.tap(corners.x, column);
        const std::array texels{premultiplied(image, left, top), premultiplied(image, right, top),
                                premultiplied(image, left, bottom), premultiplied(image, right, bottom)};
        for (std::size_t c = 0; c < 4; ++c)
          sums[c] = sums[c] + lerped(lerped(texels[0][c], texels[1][c], fx),
                                     lerped(texels[2][c], texels[3][c], fx), fy);
      }
    }
    const Channels mean = weighted_mean(sums, 1.0 * across.taps() * down.taps());
    const auto share = hn::DemoteTo(HalfFloats(), coverage);
    for (std::size_t c = 0; c < 4; ++c) {
      Register& out = block.registers[instruction.out[c]];
      out.varies = kVaries;
      const auto value =
          hn::DemoteTo(HalfFloats(), hn::IfThenElseZero(hn::Gt(coverage, hn::Zero(d)), mean[c]));
      hn::Store(c == 3 ? value * share : value, HalfFloats(), out.group(0) + i);
    }
  }
}

Kernel find_supersampled_kernel(ir::Op op) {
  switch (op) {
    case ir::Op::BoxCoverage: return box_coverage;
    case ir::Op::Stripes: return stripes;
    case ir::Op::Place: return place;
    default: return nullptr;
  }
}

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {
Kernel supersampled_kernel(ir::Op op) { return TILEWRIGHT_DISPATCH(find_supersampled_kernel)(op); }
}  // namespace tilewright
#endif
