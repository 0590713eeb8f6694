#pragma once
#include <unordered_map>

#include "geometry/rays/vectors.hpp"
#include "runtime/image/image.hpp"

namespace tilewright {

/// The light at one point of a surface.
struct Incident {
  Rgb irradiance;  ///< Of the face, whatever its normal map says.
  /// That most of it comes from. Its length is 1 if all does, and less the more it is spread.
  Vec direction;
};

/// One page. The three pictures have one size.
struct Lightmap {
  std::vector<Rgb> irradiance;  ///< In rows from the top.
  Image direction;              ///< Rgb8, from -1 to 1, in the world.
  Image flicker;                ///< Rgba8: each group's share of the luminance.

  [[nodiscard]] int width() const { return direction.width(); }
  [[nodiscard]] int height() const { return direction.height(); }
  /// Bilinear, where the texel (0, 0) spans 0 to 1.
  [[nodiscard]] Incident read(const Eigen::Vector2f& at) const;
};

/// The irradiance of faces that look along +X, -X, +Y, -Y, +Z and -Z.
using AmbientCube = std::array<Rgb, 6>;

Incident incident_on(const AmbientCube& cube, const Vec& normal);

template <class T, std::size_t kCount>
std::array<T, kCount> filled(const T& value) {
  std::array<T, kCount> all;
  all.fill(value);
  return all;
}

/// The light at a point in the air, and the space in which it may be read.
struct Probe {
  static constexpr float kReach = 1.5F;
  static constexpr std::size_t kWalls = 6;

  Vec position = Vec::Zero();
  float reach = kReach;
  AmbientCube cube = filled<Rgb, 6>(Rgb::Zero());
  Eigen::Array4f flicker = Eigen::Array4f::Zero();
  /// It serves a point p only if xyz . p + w >= 0 for each. Those that are not needed are all zeros.
  std::array<Eigen::Vector4f, kWalls> walls = filled<Eigen::Vector4f, kWalls>(Eigen::Vector4f::Zero());

  /// How much it counts at a point: 0 out of reach or behind a wall.
  [[nodiscard]] float weight_at(const Vec& point) const;
};

inline constexpr double kHighestProbe = 12;  ///< Metres above a floor.
inline constexpr std::size_t kMaxProbes = 2'000'000;
inline constexpr std::string_view kTooMuchAir =
    "the level has more than 2 million cubic metres of air to put probes in";

/// Finds probes by their cubic metres.
class ProbeGrid {
 public:
  /// They must outlive it.
  explicit ProbeGrid(std::span<const Probe> probes);

  /// The weighted mean of those that serve a point, if any does.
  [[nodiscard]] std::optional<AmbientCube> read(const Vec& point) const;

  static Eigen::Vector3i cell_of(const Vec& point) { return point.array().floor().cast<int>(); }
  static std::int64_t key_of(const Eigen::Vector3i& cell);

 private:
  std::unordered_multimap<std::int64_t, const Probe*> cells_;
};

struct BakedLight {
  std::vector<Lightmap> pages;
  std::vector<Probe> probes;
};

}  // namespace tilewright
