#pragma once
#include <array>
#include <cstdint>

namespace tilewright::csg {

__extension__ using Int128 = __int128;
__extension__ using Unsigned128 = unsigned __int128;

/// A two's complement integer of 64-bit limbs whose arithmetic wraps. A result that fits is therefore exact,
/// even if the terms that it was summed from do not.
template <std::size_t kLimbs>
class Wide {
 public:
  Wide() = default;

  Wide(Int128 value) {
    limbs_.fill(value < 0 ? kOnes : 0);
    limbs_[0] = static_cast<std::uint64_t>(value);
    limbs_[1] = static_cast<std::uint64_t>(value >> 64);
  }

  template <std::size_t kFewer>
  explicit Wide(const Wide<kFewer>& narrow) {
    for (std::size_t i = 0; i < kLimbs; ++i) {
      limbs_[i] = i < kFewer ? narrow.limbs_[i] : narrow.is_negative() ? kOnes : 0;
    }
  }

  [[nodiscard]] bool is_negative() const { return (limbs_.back() >> 63U) != 0; }
  [[nodiscard]] int sign() const { return is_negative() ? -1 : limbs_ == Limbs{} ? 0 : 1; }

  /// Within a few units in the last place.
  [[nodiscard]] double to_double() const {
    const Wide magnitude = is_negative() ? Wide() - *this : *this;
    double sum = 0;
    for (std::size_t i = kLimbs; i-- > 0;) sum = sum * 0x1p64 + static_cast<double>(magnitude.limbs_[i]);
    return is_negative() ? -sum : sum;
  }

  friend Wide operator+(Wide a, const Wide& b) {
    Unsigned128 carry = 0;
    for (std::size_t i = 0; i < kLimbs; ++i) {
      carry += Unsigned128{a.limbs_[i]} + b.limbs_[i];
      a.limbs_[i] = static_cast<std::uint64_t>(carry);
      carry >>= 64U;
    }
    return a;
  }

  friend Wide operator-(Wide a, const Wide& b) {
    Unsigned128 carry = 1;
    for (std::size_t i = 0; i < kLimbs; ++i) {
      carry += Unsigned128{a.limbs_[i]} + ~b.limbs_[i];
      a.limbs_[i] = static_cast<std::uint64_t>(carry);
      carry >>= 64U;
    }
    return a;
  }

  friend Wide operator*(const Wide& a, const Wide& b) {
    Wide product;
    for (std::size_t i = 0; i < kLimbs; ++i) {
      Unsigned128 carry = 0;
      for (std::size_t k = 0; i + k < kLimbs; ++k) {
        carry += Unsigned128{a.limbs_[i]} * b.limbs_[k] + product.limbs_[i + k];
        product.limbs_[i + k] = static_cast<std::uint64_t>(carry);
        carry >>= 64U;
      }
    }
    return product;
  }

 private:
  template <std::size_t>
  friend class Wide;

  using Limbs = std::array<std::uint64_t, kLimbs>;
  static constexpr std::uint64_t kOnes = ~std::uint64_t{0};

  Limbs limbs_{};  // the least first
};

using Int256 = Wide<4>;
using Int512 = Wide<8>;

}  // namespace tilewright::csg
