#pragma once
#include <functional>

#include "geometry/csg/bins.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

/// How a texture lies on a face.
struct Mapping {
  std::array<double, 2> coverage{1, 1};  ///< Metres that the image spans.
  int shift = 0;                         ///< Metres added to s, the distance to the viewer's right.
  csg::Coordinate floor = 0;             ///< Where the image's bottom row lies on a vertical face.
  Orientation orientation;               ///< Of the image on a horizontal face.
  bool clamped =
      false;  ///< The sampler does not repeat, so UVs start again. Requires: faces within one repeat.
};

/// Which copy of the image the middle of a face lies in, along u and v.
std::array<double, 2> repeat_at(const csg::Box& area, csg::Side side, const Mapping& mapping);

/// The viewer's right on a vertical face, and +X on a horizontal one.
csg::Point rightwards(csg::Side side);

/// Appends a triangulated patch, with normals, tangents and UVs.
void append_patch(Primitive& primitive, csg::Side side, const Mapping& mapping,
                  std::span<const csg::Point> outline, std::span<const std::uint32_t> triangles);

/// A face cut where its image repeats, each part with a hash of which repeat it lies in.
std::vector<std::pair<csg::Box, std::uint32_t>> split_into_repeats(const csg::Box& area, csg::Side side,
                                                                   const Mapping& mapping);

/// One mesh of the patches of all bins. `place` may move each vertex after welding.
WeldedMesh weld(const csg::Bins& bins, std::span<const std::vector<csg::Patch>> patches,
                const std::function<csg::Point(csg::Point)>& place = std::identity());

}  // namespace tilewright
