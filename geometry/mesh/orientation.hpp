#pragma once
#include <array>
#include <cstdint>

namespace tilewright {

/// One of the eight ways in which a square can lie on the floor. The bits are Tiled's, and the swap comes
/// first.
struct Orientation {
  static constexpr std::uint8_t kSwap = 1;  ///< Of X with Z.
  static constexpr std::uint8_t kFlipZ = 2;
  static constexpr std::uint8_t kFlipX = 4;

  std::uint8_t bits = 0;

  /// The world X and Z of the direction that the square's own X and Z give.
  [[nodiscard]] std::array<int, 2> turn(int x, int z) const {
    const bool swaps = (bits & kSwap) != 0;
    return {((bits & kFlipX) != 0 ? -1 : 1) * (swaps ? z : x),
            ((bits & kFlipZ) != 0 ? -1 : 1) * (swaps ? x : z)};
  }
};

}  // namespace tilewright
