#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

/// Solids are boxes on a grid of 0.1 mm, so every test and every cut is exact integer arithmetic.
namespace tilewright::csg {

using Coordinate = std::int32_t;
using Point = std::array<Coordinate, 3>;

inline constexpr Coordinate kMetre = 10'000;

inline Coordinate snap(double metres) { return static_cast<Coordinate>(std::llround(metres * kMetre)); }
inline Point snap(const std::array<double, 3>& metres) {
  return {snap(metres[0]), snap(metres[1]), snap(metres[2])};
}
inline double metres(std::int64_t coordinate) { return static_cast<double>(coordinate) / kMetre; }
/// Rounds towards minus infinity.
inline int floor_divide(Coordinate a, Coordinate b) { return a / b - (a % b < 0 ? 1 : 0); }

struct Box {
  Point low{};
  Point high{};

  [[nodiscard]] bool empty() const { return low[0] >= high[0] || low[1] >= high[1] || low[2] >= high[2]; }
  [[nodiscard]] Box intersection(const Box& other) const {
    return {{std::max(low[0], other.low[0]), std::max(low[1], other.low[1]), std::max(low[2], other.low[2])},
            {std::min(high[0], other.high[0]), std::min(high[1], other.high[1]),
             std::min(high[2], other.high[2])}};
  }
  [[nodiscard]] Box hull(const Box& other) const {
    return {{std::min(low[0], other.low[0]), std::min(low[1], other.low[1]), std::min(low[2], other.low[2])},
            {std::max(high[0], other.high[0]), std::max(high[1], other.high[1]),
             std::max(high[2], other.high[2])}};
  }
  [[nodiscard]] Box grown(Coordinate by) const {
    return {{low[0] - by, low[1] - by, low[2] - by}, {high[0] + by, high[1] + by, high[2] + by}};
  }
  bool operator==(const Box&) const = default;
};

/// The way that a face looks, from solid into air.
enum class Side : std::uint8_t { West, East, Down, Up, North, South };  // -X, +X, -Y, +Y, -Z, +Z

constexpr std::size_t axis_of(Side side) { return static_cast<std::size_t>(side) / 2; }
constexpr bool is_positive(Side side) { return static_cast<int>(side) % 2 == 1; }
constexpr Side side_of(std::size_t axis, bool positive) {
  return static_cast<Side>(2 * axis + (positive ? 1 : 0));
}

}  // namespace tilewright::csg
