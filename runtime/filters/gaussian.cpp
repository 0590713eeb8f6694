// Deriche's recursive Gaussian (1993): the bell is the sum of two damped sinusoids, each a one-pole complex
// filter run both ways along the line. The cost does not depend on sigma. Doubles keep a flat image exactly
// flat.
#include <algorithm>
#include <complex>

#include "runtime/filters/filters.hpp"
#include "runtime/filters/lines.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/filters/gaussian.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

using Complex = std::complex<double>;
using Vector = hn::Vec<Doubles>;

/// The kernel at offset n is the real part of the sum over both poles of weight * pole^|n|.
struct Bell {
  std::array<Complex, 2> pole;
  std::array<Complex, 2> weight{Complex(1.680, -3.735), Complex(-0.6803, 0.2598)};
  std::array<Complex, 2>
      all_periods;  // turns the sum over the lead-in into the sum over all that lies before
  int lead_in;

  Bell(double sigma, int length, Wrap wrap)
      : pole{std::exp(Complex(-1.783, 0.6318) / sigma), std::exp(Complex(-1.723, 1.997) / sigma)} {
    const double period = wrap == Wrap::Clamp ? 1 : wrap == Wrap::Mirror ? 2 * length : length;
    lead_in = static_cast<int>(std::min(period, 12 * sigma + 1));
    double total = 0;
    for (std::size_t k = 0; k < 2; ++k) {
      total += (weight[k] * (1.0 + pole[k]) / (1.0 - pole[k])).real();
      all_periods[k] = 1.0 / (1.0 - std::pow(pole[k], lead_in));
    }
    for (Complex& each : weight) each /= total;
  }
};

struct State {
  std::array<Vector, 2> real;
  std::array<Vector, 2> imaginary;

  HWY_INLINE State() : real{hn::Zero(Doubles()), hn::Zero(Doubles())}, imaginary(real) {}

  HWY_INLINE void turn(const std::array<Complex, 2>& by) {
    for (std::size_t k = 0; k < 2; ++k) {
      const Vector a = splat(real[k], by[k].real());
      const Vector b = splat(real[k], by[k].imag());
      const Vector next = real[k] * a - imaginary[k] * b;
      imaginary[k] = real[k] * b + imaginary[k] * a;
      real[k] = next;
    }
  }
  HWY_INLINE void add(const float* samples) {
    // The offset keeps a decaying state out of the slow subnormal range, and vanishes when rounded to a
    // float.
    const Vector value =
        hn::PromoteTo(Doubles(), hn::Load(HalfFloats(), samples)) + hn::Set(Doubles(), 1e-200);
    for (Vector& each : real) each = each + value;
  }
  [[nodiscard]] HWY_INLINE Vector output(const std::array<Complex, 2>& weight) const {
    const auto term = [&](std::size_t k) HWY_ATTR {
      return real[k] * splat(real[k], weight[k].real()) - imaginary[k] * splat(real[k], weight[k].imag());
    };
    return term(0) + term(1);
  }
};

void blur_panel(const Bell bell, Wrap wrap, const float* in, float* out, int length, double* forward) {
  const auto at = [](int n, std::uint32_t lane) { return static_cast<std::size_t>(n) * kPanelLines + lane; };
  for (std::uint32_t lane = 0; lane < kPanelLines; lane += kWideLanes) {
    State before;
    State after;
    for (int n = bell.lead_in; n > 0; --n) {
      before.turn(bell.pole);
      before.add(in + at(wrap_index(-n, length, wrap), lane));
      after.turn(bell.pole);
      after.add(in + at(wrap_index(length - 1 + n, length, wrap), lane));
    }
    before.turn(bell.all_periods);
    after.turn(bell.all_periods);
    for (int n = 0; n < length; ++n) {
      before.turn(bell.pole);
      before.add(in + at(n, lane));
      hn::Store(before.output(bell.weight), Doubles(), forward + static_cast<std::size_t>(n) * kWideLanes);
    }
    for (int n = length - 1; n >= 0; --n) {
      after.turn(bell.pole);
      const Vector sum =
          hn::Load(Doubles(), forward + static_cast<std::size_t>(n) * kWideLanes) + after.output(bell.weight);
      hn::Store(hn::DemoteTo(HalfFloats(), sum), HalfFloats(), out + at(n, lane));
      after.add(in + at(n, lane));
    }
  }
}

void blur_axis(const Image& source, Image& result, Axis axis, double sigma, Wrap wrap) {
  const int length = axis == Axis::X ? source.width() : source.height();
  const Bell bell(std::clamp(sigma, 0.05, 1e7), length, wrap);
  filter_lines(source, result, axis, sizeof(double) * kWideLanes * length,
               [&](const float* in, float* out, int count, void* scratch) {
                 blur_panel(bell, wrap, in, out, count, static_cast<double*>(scratch));
               });
}

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {

Image gaussian_blur(const Image& source, double sigma_x, double sigma_y, Wrap wrap) {
  const auto blur = TILEWRIGHT_DISPATCH(blur_axis);
  Image result = sigma_x > 0 ? Image(Format::F32, source.width(), source.height()) : source.copy();
  if (sigma_x > 0) blur(source, result, Axis::X, sigma_x, across(wrap));
  if (sigma_y > 0) blur(result, result, Axis::Y, sigma_y, down(wrap));
  return result;
}

}  // namespace tilewright
#endif
