// The distance to thousands of segments. Each block of pixels first drops those that cannot be the nearest
// anywhere in the box of its positions, and each patch of the block does so again, which leaves a pixel a
// handful.
#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <vector>

#include "compiler/ir/attributes.hpp"
#include "runtime/kernels/kernel.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/outline.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {
namespace outlines {

constexpr Floats d;
constexpr std::uint32_t kPatchRows = 4;  // of one group each
constexpr std::uint32_t kPatches = kBlockPixels / (kGroup * kPatchRows);

constexpr std::uint32_t group_of(std::uint32_t patch, std::uint32_t row) {
  return (patch / 2 * kPatchRows + row) * kBlockWidth + patch % 2 * kGroup;
}

struct Box {
  float left, top, right, bottom;

  [[nodiscard]] float x() const { return (left + right) / 2; }
  [[nodiscard]] float y() const { return (top + bottom) / 2; }
  [[nodiscard]] float half_width() const { return (right - left) / 2; }
  [[nodiscard]] float half_height() const { return (bottom - top) / 2; }
  /// Whether no segment at this distance from its middle can pass through it.
  [[nodiscard]] bool is_clear_at(float distance) const {
    return distance * distance >
           (half_width() * half_width() + half_height() * half_height()) * 1.01F + 1e-10F;
  }
};

struct Segment {
  float from_x, from_y, to_x, to_y;
};

HWY_INLINE Segment segment_of(const ir::Outline& all, std::size_t i) {
  return {all.from_x[i], all.from_y[i], all.to_x[i], all.to_y[i]};
}

void append(ir::Outline& list, const Segment& segment) {
  list.from_x.push_back(segment.from_x);
  list.from_y.push_back(segment.from_y);
  list.to_x.push_back(segment.to_x);
  list.to_y.push_back(segment.to_y);
}

struct Offset {
  FloatVector x, y;

  [[nodiscard]] HWY_INLINE FloatVector squared() const { return x * x + y * y; }
};

/// To a point, which is given from a segment's start, from the nearest point of that segment.
HWY_INLINE Offset offset_from(Offset point, Offset along, FloatVector per_squared_length) {
  const auto share = hn::Min(
      hn::Max((point.x * along.x + point.y * along.y) * per_squared_length, hn::Zero(d)), hn::Set(d, 1));
  return {point.x - along.x * share, point.y - along.y * share};
}

HWY_INLINE FloatVector inverse_of(FloatVector squared) {
  return hn::Set(d, 1) / hn::Max(squared, hn::Set(d, 1e-20F));
}

/// One segment, in every lane.
struct Broadcast {
  Offset from, along;
  FloatVector per_squared_length;

  HWY_INLINE explicit Broadcast(const Segment& segment)
      : from{hn::Set(d, segment.from_x), hn::Set(d, segment.from_y)},
        along{hn::Set(d, segment.to_x - segment.from_x), hn::Set(d, segment.to_y - segment.from_y)},
        per_squared_length(inverse_of(along.squared())) {}

  [[nodiscard]] HWY_INLINE FloatVector squared_distance(FloatVector x, FloatVector y) const {
    return offset_from({x - from.x, y - from.y}, along, per_squared_length).squared();
  }
};

/// Calls `visit` with the number of each lane that a mask has, counted from `first`.
template <class Visit>
HWY_INLINE void for_each_lane(hn::Mask<Floats> mask, std::size_t first, const Visit& visit) {
  if (hn::AllFalse(d, mask)) return;
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(d, mask, bytes.data());
  for (unsigned bits = bytes[0] | bytes[1] << 8U; bits != 0; bits &= bits - 1)
    visit(first + std::countr_zero(bits));
}

/// What one thread keeps from block to block.
struct Scratch {
  std::vector<float> offsets;
  std::vector<Segment> near, nearer, rows;
  ir::Outline near_lists;
};

/// Lists the segments that may be the nearest somewhere in a box, and returns the distance from its middle.
///
/// The distance to a segment is convex. So it lies above its tangent plane at the middle, and that of the
/// nearest segment lies below its values at the corners. One whose plane is above those at all four corners
/// can go.
float keep_nearest(const ir::Outline& all, const Box& box, std::vector<float>& offsets,
                   std::vector<Segment>& kept) {
  const std::size_t count = all.from_x.size();
  offsets.resize(std::max(offsets.size(), 2 * count));
  auto least = hn::Set(d, HUGE_VALF);
  auto nearest = hn::Zero(d);
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Offset from{hn::LoadU(d, &all.from_x[i]), hn::LoadU(d, &all.from_y[i])};
    const Offset along{hn::LoadU(d, &all.to_x[i]) - from.x, hn::LoadU(d, &all.to_y[i]) - from.y};
    const Offset offset = offset_from({hn::Set(d, box.x()) - from.x, hn::Set(d, box.y()) - from.y}, along,
                                      inverse_of(along.squared()));
    hn::StoreU(offset.x, d, &offsets[i]);
    hn::StoreU(offset.y, d, &offsets[count + i]);
    nearest = hn::IfThenElse(hn::Lt(offset.squared(), least), counting(d, i), nearest);
    least = hn::Min(least, offset.squared());
  }
  const auto least_of_all = hn::MinOfLanes(d, least);
  const Broadcast best(segment_of(all, static_cast<std::size_t>(hn::GetLane(hn::MaxOfLanes(
                                           d, hn::IfThenElseZero(hn::Eq(least, least_of_all), nearest))))));
  const float distance = std::sqrt(hn::GetLane(least_of_all));
  const float slack = 2e-3F * (box.half_width() + box.half_height()) + 1e-5F * (1 + distance);
  const auto bound = [&](float x, float y) HWY_ATTR {
    return hn::Sqrt(best.squared_distance(hn::Set(d, x), hn::Set(d, y))) + hn::Set(d, slack);
  };
  const std::array bounds{bound(box.right, box.bottom), bound(box.left, box.top), bound(box.right, box.top),
                          bound(box.left, box.bottom)};
  const float farthest = distance + 2 * (box.half_width() + box.half_height()) + slack;
  kept.clear();
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Offset offset{hn::LoadU(d, &offsets[i]), hn::LoadU(d, &offsets[count + i])};
    const auto squared = offset.squared();
    if (hn::AllFalse(d, hn::Le(squared, hn::Set(d, farthest * farthest)))) continue;
    // Each side is multiplied by the length of the offset.
    const auto length = hn::Sqrt(squared);
    const auto across = offset.x * hn::Set(d, box.half_width());
    const auto down = offset.y * hn::Set(d, box.half_height());
    const auto lead =
        hn::Min(hn::Min(across + down - bounds[0] * length, hn::Neg(across + down) - bounds[1] * length),
                hn::Min(across - down - bounds[2] * length, down - across - bounds[3] * length));
    for_each_lane(hn::Or(hn::Le(squared + lead, hn::Zero(d)), hn::Lt(length, hn::Set(d, 1e-4F))), i,
                  [&](std::size_t lane) { kept.push_back(segment_of(all, lane)); });
  }
  return distance;
}

/// Lists the segments that a ray to the right from somewhere in a box may cross.
void keep_in_rows(const ir::Outline& all, const Box& box, std::vector<Segment>& kept) {
  kept.clear();
  for (std::size_t i = 0; i < all.from_x.size(); i += kLanes) {
    const auto from = hn::LoadU(d, &all.from_y[i]);
    const auto to = hn::LoadU(d, &all.to_y[i]);
    const auto in_rows = hn::And(hn::Le(hn::Min(from, to), hn::Set(d, box.bottom)),
                                 hn::Gt(hn::Max(from, to), hn::Set(d, box.top)));
    if (hn::AllFalse(d, in_rows)) continue;
    const auto right = hn::Max(hn::LoadU(d, &all.from_x[i]), hn::LoadU(d, &all.to_x[i]));
    for_each_lane(hn::And(in_rows, hn::Ge(right, hn::Set(d, box.left))), i,
                  [&](std::size_t lane) { kept.push_back(segment_of(all, lane)); });
  }
}

bool is_inside(std::span<const Segment> rows, float x, float y) {
  bool inside = false;
  for (const auto& [from_x, from_y, to_x, to_y] : rows) {
    if ((from_y <= y) != (to_y <= y))
      inside ^= x < from_x + (y - from_y) * ((to_x - from_x) / (to_y - from_y));
  }
  return inside;
}

/// The positions of one patch, and what is found for them.
class Patch {
 public:
  static constexpr std::uint32_t kVectors = kPatchRows * kGroup / kLanes;

  HWY_INLINE Patch(const Register& x, const Register& y, std::uint32_t number) : number_(number) {
    const auto bounded = [](const float* at) HWY_ATTR { return clamped(hn::Load(d, at), -1e6F, 1e6F); };
    for (std::uint32_t i = 0; i < kVectors; ++i) {
      const std::uint32_t group = group_of(number, i * kLanes / kGroup);
      points_[i] = {bounded(x.group(group) + i * kLanes % kGroup),
                    bounded(y.group(group) + i * kLanes % kGroup)};
    }
  }

  HWY_INLINE void extend(Offset& low, Offset& high) const {
    for (const Offset& point : points_) {
      low = {hn::Min(low.x, point.x), hn::Min(low.y, point.y)};
      high = {hn::Max(high.x, point.x), hn::Max(high.y, point.y)};
    }
  }

  HWY_INLINE void measure(std::span<const Segment> segments) {
    distances_.fill(hn::Set(d, HUGE_VALF));
    for (const Segment& each : segments) {
      const Broadcast segment(each);
      for (std::uint32_t i = 0; i < kVectors; ++i)
        distances_[i] = hn::Min(distances_[i], segment.squared_distance(points_[i].x, points_[i].y));
    }
    for (FloatVector& distance : distances_) distance = hn::Sqrt(distance);
  }

  HWY_INLINE void negate() {
    for (FloatVector& distance : distances_) distance = hn::Neg(distance);
  }

  HWY_INLINE void negate_inside(std::span<const Segment> rows, const Box& box) {
    for (const auto& [from_x, from_y, to_x, to_y] : rows) {
      if (std::min(from_y, to_y) > box.bottom || std::max(from_y, to_y) <= box.top || from_y == to_y)
        continue;
      const auto slope = hn::Set(d, (to_x - from_x) / (to_y - from_y));
      for (std::uint32_t i = 0; i < kVectors; ++i) {
        const auto [x, y] = points_[i];
        const auto spans = hn::Xor(hn::Le(hn::Set(d, from_y), y), hn::Le(hn::Set(d, to_y), y));
        const auto crosses = hn::And(spans, hn::Lt(x, hn::Set(d, from_x) + (y - hn::Set(d, from_y)) * slope));
        distances_[i] = hn::Xor(distances_[i], hn::IfThenElseZero(crosses, hn::SignBit(d)));
      }
    }
  }

  HWY_INLINE void store(Register& out) const {
    for (std::uint32_t i = 0; i < kVectors; ++i)
      hn::Store(distances_[i], d, out.group(group_of(number_, i * kLanes / kGroup)) + i * kLanes % kGroup);
  }

 private:
  std::uint32_t number_;
  std::array<Offset, kVectors> points_;
  std::array<FloatVector, kVectors> distances_;
};

HWY_INLINE Box box_of(const Register& x, const Register& y, std::uint32_t first, std::uint32_t end) {
  Offset low{hn::Set(d, HUGE_VALF), hn::Set(d, HUGE_VALF)};
  Offset high{hn::Neg(low.x), hn::Neg(low.y)};
  for (std::uint32_t patch = first; patch < end; ++patch) Patch(x, y, patch).extend(low, high);
  return {hn::GetLane(hn::MinOfLanes(d, low.x)), hn::GetLane(hn::MinOfLanes(d, low.y)),
          hn::GetLane(hn::MaxOfLanes(d, high.x)), hn::GetLane(hn::MaxOfLanes(d, high.y))};
}

void outline(const Instruction& instruction, const PixelBlock& block) {
  constexpr std::size_t kFewEnough = 6;  // to measure sooner than to sort through again
  thread_local Scratch memory;
  Scratch& scratch = memory;
  const auto& all = ir::attributes_of<ir::Outline>(instruction);
  const Register x = block.registers[instruction.in[0]];
  const Register y = block.registers[instruction.in[1]];
  Register& out = block.registers[instruction.out[0]];
  out.varies = kVaries;

  const Box whole = box_of(x, y, 0, kPatches);
  const float distance = keep_nearest(all, whole, scratch.offsets, scratch.near);
  const bool has_one_sign = !all.is_filled || whole.is_clear_at(distance);
  if (all.is_filled)
    keep_in_rows(all, has_one_sign ? Box{whole.x(), whole.y(), whole.x(), whole.y()} : whole, scratch.rows);
  const bool is_all_inside = all.is_filled && has_one_sign && is_inside(scratch.rows, whole.x(), whole.y());
  const bool sorts_again = scratch.near.size() > kFewEnough;
  if (sorts_again) {
    ir::Outline& lists = scratch.near_lists;
    for (std::vector<float>* list : {&lists.from_x, &lists.from_y, &lists.to_x, &lists.to_y}) list->clear();
    for (const Segment& segment : scratch.near) append(lists, segment);
    while (lists.from_x.size() % kLanes != 0) append(lists, {1e9F, 1e9F, 1e9F, 1e9F});
  }

  for (std::uint32_t number = 0; number < kPatches; ++number) {
    const Box box = sorts_again || !has_one_sign ? box_of(x, y, number, number + 1) : whole;
    const float from_middle =
        sorts_again ? keep_nearest(scratch.near_lists, box, scratch.offsets, scratch.nearer) : 0;
    Patch patch(x, y, number);
    patch.measure(sorts_again ? scratch.nearer : scratch.near);
    if (!has_one_sign && !box.is_clear_at(from_middle)) {
      patch.negate_inside(scratch.rows, box);
    } else if (has_one_sign ? is_all_inside : is_inside(scratch.rows, box.x(), box.y())) {
      patch.negate();
    }
    patch.store(out);
  }
}

}  // namespace outlines

Kernel find_outline_kernel(ir::Op op) { return op == ir::Op::Outline ? outlines::outline : nullptr; }

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {

Kernel outline_kernel(ir::Op op) { return TILEWRIGHT_DISPATCH(find_outline_kernel)(op); }

}  // namespace tilewright
#endif
