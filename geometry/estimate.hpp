#pragma once
#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

namespace tilewright {

/// A sample judges the limits on what a level comes to. The real work stops only at this many times such a
/// limit, so that a level that the sample has let pass is not refused after a long wait for a small error.
inline constexpr double kLeeway = 1.25;

/// One number from each of `count` equal parts of [0, 1), in rising order. They are the same on every
/// machine.
inline std::vector<double> spread_draws(std::size_t count) {
  std::mt19937 dice(count);
  std::vector<double> draws(count);
  for (std::size_t i = 0; i < count; ++i)
    draws[i] = (static_cast<double>(i) + static_cast<double>(dice()) * 0x1p-32) / static_cast<double>(count);
  return draws;
}

/// A total, as the draws of a sample foretell it.
class Estimate {
 public:
  /// What one draw found, divided by the chance that it had.
  void add(double total) {
    ++draws_;
    sum_ += total;
    squares_ += total * total;
  }

  [[nodiscard]] double likely() const { return sum_ / draws_; }

  /// What the total is all but sure to pass. It allows for three standard errors, and for an empty part of
  /// the whole that all draws could have missed. A few large draws among small ones thus count for nothing.
  [[nodiscard]] double least() const {
    const double variance = std::max(0.0, squares_ - sum_ * likely()) / (draws_ - 1);
    return std::max(0.0, likely() * (1 - 3 / draws_) - 3 * std::sqrt(variance / draws_));
  }

  /// As far above the likely total.
  [[nodiscard]] double most() const { return 2 * likely() - least(); }

  /// The likely total, as far as the draws agree on it.
  [[nodiscard]] double agreed() const { return std::min(likely(), 1.5 * least()); }

 private:
  double draws_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

}  // namespace tilewright
