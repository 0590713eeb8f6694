#include <numbers>

#include "compiler/stack/paint.hpp"

namespace tilewright {
namespace {

double horner(double z, const std::array<double, 6>& coefficients) {
  double sum = coefficients[5];
  for (std::size_t i = 5; i-- > 0;) sum = coefficients[i] + z * sum;
  return sum;
}

}  // namespace

// On diagonals, samples lie exactly on the edges of stripes, so the platform's sine and cosine will not do.
std::array<double, 2> direction_of(float degrees) {
  constexpr std::array kSine{-1.66666666666666324348e-01, 8.33333333332248946124e-03,
                             -1.98412698298579493134e-04, 2.75573137070700676789e-06,
                             -2.50507602534068634195e-08, 1.58969099521155010221e-10};
  constexpr std::array kCosine{4.16666666666666019037e-02, -1.38888888888741095749e-03,
                               2.48015872894767294178e-05, -2.75573143513906633035e-07,
                               2.08757232129817482790e-09, -1.13596475577881948265e-11};
  constexpr double kPi = std::numbers::pi;
  double quarters = std::fmod(double{degrees}, 360) / 90;
  std::array<double, 2> d{1, 0};
  if (std::fmod(double{degrees}, 90) != 0) {
    double angle = degrees * 0.017453292519943295;
    if (std::abs(angle) >= 0x1p19 * kPi) angle = std::fmod(angle, 2 * kPi);
    quarters = std::floor(angle * 6.36619772367581382433e-1 + 0.5);
    const double r = angle - quarters * 1.57079632673412561417 - quarters * 6.07710050630396597660e-11 -
                     quarters * 2.02226624871116645580e-21;
    const double z = r * r;
    const double w = 1 - z / 2;
    d = {w + ((1 - w - z / 2) + z * z * horner(z, kCosine)), r + r * z * horner(z, kSine)};
  }
  for (int turn = (static_cast<int>(quarters) % 4 + 4) % 4; turn > 0; --turn) d = {0 - d[1], d[0]};
  return d;
}

}  // namespace tilewright
