#pragma once
#include <functional>

#include "geometry/csg/bins.hpp"

namespace tilewright::csg {

/// A whole boundary, bin by bin, which is read as planar faces. That of boxes alone is kept as rectangles on
/// their own grid, which take far less room.
struct Shell {
  explicit Shell(const Bins& in) : bins(in), patches(in.size()), faces(in.size()) {}

  void for_each_face(std::size_t bin, const std::function<void(const PlanarFace&)>& visit) const;

  /// Only those that are kept as rectangles.
  void for_each_patch(std::size_t bin, const std::function<void(const PlanarFace&)>& visit) const;

  /// Adds a face from outside the CSG, to the bin of its first point. The points are metres, and the
  /// lattice must reach them.
  void add(PlanarFace face, std::span<const Double3> points);

  /// A box of the grid, rounded as the faces' points were.
  [[nodiscard]] Box on_lattice(const Box& box) const;

  Bins bins;
  int steps_per_metre = kMetre;
  std::vector<std::vector<Patch>> patches;
  std::vector<std::vector<PlanarFace>> faces;
};

}  // namespace tilewright::csg
