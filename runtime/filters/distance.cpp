// The exact Euclidean distance transform of Felzenszwalb and Huttenlocher (2012): distances down the columns,
// then along each row the lower envelope of the parabolas that they give. Each lane works on a line of its
// own.
#include "runtime/filters/filters.hpp"
#include "runtime/filters/lines.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/filters/distance.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

constexpr float kFar = 1e6F;  // farther than any image is wide

void sweep_columns(bool repeats, const float* in, float* out, int length) {
  const Floats d;
  for (std::uint32_t lane = 0; lane < kPanelLines; lane += kLanes) {
    for (const bool forward : {true, false}) {
      auto distance = hn::Set(d, kFar);
      for (int step = 0; step < (repeats ? 2 : 1) * length; ++step) {
        const int n = step < length ? step : step - length;
        const std::ptrdiff_t at = std::ptrdiff_t{forward ? n : length - 1 - n} * kPanelLines + lane;
        distance = hn::IfThenZeroElse(hn::Gt(hn::Load(d, in + at), hn::Zero(d)),
                                      lesser(distance + hn::Set(d, 1), hn::Set(d, kFar)));
        hn::Store(forward ? distance : lesser(distance, hn::Load(d, out + at)), d, out + at);
      }
    }
  }
}

struct Parabola {
  double at, lift, from;  // lift is its height at 0; it is the lowest from `from` on
};

/// The envelope is a stack whose depth differs from line to line, so this half of the work is not vectorised.
void envelope_of_line(bool repeats, const float* in, float* out, int length, Parabola* hull) {
  const int margin = repeats ? length / 2 + 1 : 0;
  int top = -1;
  for (int q = -margin; q < length + margin; ++q) {
    const double gap = in[std::ptrdiff_t{wrap_index(q, length, Wrap::Repeat)} * kPanelLines];
    if (gap >= kFar) continue;
    Parabola next{1.0 * q, gap * gap + 1.0 * q * q, -1e18};
    for (; top >= 0; --top) {
      next.from = (next.lift - hull[top].lift) / (2 * (next.at - hull[top].at));
      if (next.from > hull[top].from) break;
    }
    hull[++top] = next;
  }
  for (int x = 0, k = 0; x < length; ++x) {
    while (k < top && hull[k + 1].from < x) ++k;
    out[std::ptrdiff_t{x} * kPanelLines] =
        top < 0 ? 1e30F : static_cast<float>(hull[k].lift + x * (x - 2 * hull[k].at));
  }
}

void sweep_rows(bool repeats, const float* in, float* out, int length, void* scratch) {
  for (int line = 0; line < kPanelLines; ++line)
    envelope_of_line(repeats, in + line, out + line, length, static_cast<Parabola*>(scratch));
  for (int i = 0; i < length * kPanelLines; i += kLanes)
    hn::Store(hn::Sqrt(hn::Load(Floats(), out + i)), Floats(), out + i);
}

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {

// A mirrored feature is never nearer than its original, so Mirror is the same as Clamp.
Image distance_transform(const Image& features, Wrap wrap) {
  Image result(Format::F32, features.width(), features.height());
  filter_lines(features, result, Axis::Y, 0, [&](const float* in, float* out, int length, void*) {
    TILEWRIGHT_DISPATCH(sweep_columns)(down(wrap) == Wrap::Repeat, in, out, length);
  });
  filter_lines(result, result, Axis::X, 3 * sizeof(double) * (2 * features.width() + 3),
               std::bind_front(TILEWRIGHT_DISPATCH(sweep_rows), across(wrap) == Wrap::Repeat));
  return result;
}

}  // namespace tilewright
#endif
