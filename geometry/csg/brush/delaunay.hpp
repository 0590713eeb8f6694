#pragma once
#include "geometry/csg/brush/monotone.hpp"

namespace tilewright::csg {

/// Lawson's flips, which make a face's triangles as plump as its edges allow. They also undo most that
/// rounding has flattened or turned over.
class DelaunayFlipper {
 public:
  void improve(std::span<const FlatPoint> points, std::span<std::uint32_t> triangles);

 private:
  /// An edge is named by the place in `triangles` of the corner that it starts from.
  static constexpr std::uint32_t kBoundary = ~0U;

  void find_twins(std::span<const std::uint32_t> triangles);
  void pair(std::uint32_t edge, std::uint32_t twin);

  std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted_;
  std::vector<std::uint32_t> twins_;
  std::vector<std::uint32_t> doubtful_;
};

}  // namespace tilewright::csg
