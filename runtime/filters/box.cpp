// A box of any width, whole or not, is the difference of two readings of a line's running sum.
#include <algorithm>
#include <cmath>

#include "runtime/filters/filters.hpp"
#include "runtime/filters/lines.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/filters/box.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

constexpr Doubles d;

void box_panel(double width, Wrap wrap, const float* in, float* out, int length, double* sums) {
  const int period = wrap == Wrap::Mirror ? 2 * length : length;
  for (std::uint32_t lane = 0; lane < kPanelLines; lane += kWideLanes) {
    const auto sample = [&](int n) HWY_ATTR {
      return hn::PromoteTo(
          d, hn::Load(HalfFloats(), in + std::ptrdiff_t{wrap_index(n, length, wrap)} * kPanelLines + lane));
    };
    const auto sum_before = [sums](int n)
                                HWY_ATTR { return hn::Load(d, sums + std::ptrdiff_t{n} * kWideLanes); };
    hn::Store(hn::Zero(d), d, sums);
    for (int n = 0; n < period; ++n)
      hn::Store(sum_before(n) + sample(n), d, sums + std::ptrdiff_t{n + 1} * kWideLanes);

    const auto integral = [&](double position) HWY_ATTR {
      if (wrap == Wrap::Clamp) {
        const int n = static_cast<int>(std::clamp(position, 0.0, length - 1.0));
        return sum_before(n) + sample(n) * hn::Set(d, position - n);
      }
      const double laps = position >= 0 && position < period ? 0 : std::floor(position / period);
      const int n = std::min(static_cast<int>(position - laps * period), period - 1);
      return sum_before(period) * hn::Set(d, laps) + sum_before(n) +
             sample(n) * hn::Set(d, position - laps * period - n);
    };
    for (int n = 0; n < length; ++n) {
      const auto mean =
          (integral(n + 0.5 + width / 2) - integral(n + 0.5 - width / 2)) * hn::Set(d, 1 / width);
      hn::Store(hn::DemoteTo(HalfFloats(), mean), HalfFloats(), out + std::ptrdiff_t{n} * kPanelLines + lane);
    }
  }
}

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {

Image box_blur(const Image& source, double width, double height, Wrap wrap) {
  Image result(Format::F32, source.width(), source.height());
  const std::size_t scratch = sizeof(double) * kGroup * (std::max(source.width(), source.height()) + 1);
  for (const Axis axis : {Axis::X, Axis::Y}) {
    filter_lines(axis == Axis::X ? source : result, result, axis, scratch,
                 [&](const float* in, float* out, int length, void* sums) {
                   TILEWRIGHT_DISPATCH(box_panel)(axis == Axis::X ? width : height,
                                                  axis == Axis::X ? across(wrap) : down(wrap), in, out,
                                                  length, static_cast<double*>(sums));
                 });
  }
  return result;
}

}  // namespace tilewright
#endif
