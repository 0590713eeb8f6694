#pragma once
#include <optional>
#include <span>

#include "geometry/charts/faces.hpp"

namespace tilewright::charts {

/// Joined faces, seen along one direction from which all show their fronts.
struct Island {
  std::vector<int> faces;
  std::vector<std::array<int, 2>> rim;  ///< A face and one of its edges.
  Eigen::Matrix<double, 2, 3> axes;     ///< Of the picture, each of length 1.
  bool is_flat = true;
};

using Cut = Eigen::Hyperplane<double, 3>;

/// A plane along which an island must be divided before it can be a chart, if there is one: because it lies
/// over itself, or because texels of this size would reach across a thin wall that stands in it.
std::optional<Cut> find_cut(std::span<const Face> faces, const Island& island, double texel);

}  // namespace tilewright::charts
