#pragma once
#include "geometry/csg/face.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

/// How a texture lies on a face.
struct Mapping {
  std::array<double, 2> coverage{1, 1};  ///< Metres that the image spans.
  int shift = 0;                         ///< Metres added to s, the distance to the viewer's right.
  csg::Coordinate floor = 0;             ///< Where the image's bottom row lies on a face that is not level.
  Orientation orientation;               ///< Of the image on a level face.
  /// The sampler does not repeat, so UVs start again. Requires: faces within one repeat.
  bool clamped = false;
  std::array<bool, 2> mirrors{};  ///< On that axis, a `clamped` image takes two repeats to start again.
};

/// The image's directions on a flat face: u runs level to the viewer's right, and v down the slope. They
/// depend on the plane alone, so faces that lie side by side in one continue each other.
struct FlatFrame {
  FlatFrame(const csg::Double3& normal, Orientation orientation);

  /// `point` is in steps of a lattice.
  [[nodiscard]] std::array<double, 2> uv_of(const csg::Double3& point, double steps_per_metre,
                                            const Mapping& mapping) const;

  bool is_level;
  bool is_mirrored = false;
  csg::Double3 right{};
  csg::Double3 up{};
};

/// The viewer's right on a vertical face, and +X on a horizontal one.
csg::Point rightwards(csg::Side side);

/// A face of a box, cut where its image repeats, each part with a hash of which repeat it lies in.
std::vector<std::pair<csg::Box, std::uint32_t>> split_into_repeats(const csg::Box& area, csg::Side side,
                                                                   const Mapping& mapping);

}  // namespace tilewright
