#pragma once
#include <Eigen/Core>

#include "geometry/mesh/mapping.hpp"

namespace tilewright {

/// A linear function of a point in metres.
struct Linear {
  Eigen::Vector3d gradient = Eigen::Vector3d::Zero();
  double constant = 0;

  double operator()(const Eigen::Vector3d& point) const { return gradient.dot(point) + constant; }
};

/// The UVs and normals of one facet of a curved side, or of a face that its image fits. They are functions of
/// position, so they hold however the CSG cuts the facet.
///
/// The facet is a trapezoid. `along` goes from 0 to 1 between its parallel edges, and `across` / `width` from
/// 0 to 1 between the other two. The image's s runs to the right and its t upwards.
struct Chart {
  Linear across;
  Linear width{.constant = 1};
  Linear along;
  /// The s or t at each end, in metres; or if it `fits`, in images.
  std::array<double, 2> across_span{0, 1};
  std::array<double, 2> along_span{0, 1};
  /// At its corners, with `across` changing first. None if it is flat.
  std::array<Eigen::Vector3f, 4> normals{};
  Eigen::Vector3f axis = Eigen::Vector3f::Zero();  ///< That the side curves round.
  Eigen::Vector3f up = Eigen::Vector3f::UnitY();   ///< The shape's own.
  bool across_is_s = true;
  bool is_flat = false;
  bool fits = false;
  /// `along` is metres along `axis` in the world, so that copies end to end continue each other and merge.
  bool is_endless = false;
  bool is_two_sided = false;  ///< It is not turned round for the back, which so shows the same texels.

  /// The corners come in the order of `normals`.
  static Chart of_trapezoid(const std::array<Eigen::Vector3d, 4>& corners);

  /// In the world, on a face with this normal, upright and not mirrored. `floor` is as in `Mapping`.
  [[nodiscard]] Chart placed(const csg::Motion& motion, csg::Coordinate floor,
                             const csg::Double3& normal) const;

  /// The same for charts that agree to within their rounding.
  [[nodiscard]] std::uint64_t digest() const;

  /// From 0 to 1 across and along. Within `near` metres of an edge counts as on it.
  [[nodiscard]] Eigen::Vector2d place_of(const Eigen::Vector3d& point, double near = 0) const;
  [[nodiscard]] std::array<double, 2> uv_of(const Eigen::Vector2d& place, const Mapping& mapping) const;
  /// Where s rises, and where t does.
  [[nodiscard]] std::array<Eigen::Vector3d, 2> directions() const;
  /// A function that is 0 where u or v has this value, and rises with it. Requires: the chart does not fit.
  [[nodiscard]] Linear level_set(std::size_t coordinate, double value, const Mapping& mapping) const;
};

}  // namespace tilewright
