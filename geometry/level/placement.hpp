#pragma once
#include <Eigen/Core>

#include "geometry/csg/box.hpp"
#include "geometry/kit/tile_model.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

/// Where a tile stands. A recipe never knows: its boxes, props and effects all go through this one basis.
struct Placement {
  /// The world directions of local X, Y and Z, as columns. Requires: each lies along a different axis.
  Eigen::Matrix3i basis = Eigen::Matrix3i::Identity();
  Eigen::Vector3i origin = Eigen::Vector3i::Zero();  ///< On the grid of 0.1 mm.
  csg::Box cut_bounds;                               ///< Subtracts are clipped to this local box.
  csg::Side face = csg::Side::Up;                    ///< The way that the host's face looks.
  int shift = 0;                                     ///< See `Mapping`, for faces that look the same way.
  csg::Coordinate floor = 0;
  Orientation orientation;  ///< Of a floor tile; `basis` includes it.
  Vector3 extent{1, 3, 1};  ///< What a recipe reads as `Host.width`, `Host.height` and `Host.depth`.
  /// The kit's surfaces for `Host.wall`, `Host.floor` and `Host.ceiling`. Where one is absent it is the
  /// tile's own.
  std::array<std::optional<int>, 3> surfaces{};

  /// `corner` is the lower left of a face that looks towards `face`; the texture's s is `run` there.
  /// `size` is the metres of its width, and of the wall behind it.
  static Placement wall(csg::Point corner, csg::Side face, csg::Coordinate height, int run = 0,
                        std::array<int, 2> size = {1, 1});
  /// `corner` is the area's least, on the floor or the ceiling, and `size` its metres along world X and Z.
  static Placement on_floor(csg::Point corner, Orientation orientation = {},
                            std::array<int, 2> size = {1, 1});
  static Placement on_ceiling(csg::Point corner, csg::Coordinate floor, Orientation orientation = {},
                              std::array<int, 2> size = {1, 1});

  /// Moves the tile by local metres. Its Subtracts are still clipped to where it was.
  void move_by(const Vector3& offset);

  /// It comes from where it stands, so that it lasts through edits to the rest of a map.
  [[nodiscard]] std::uint64_t id() const;

  /// The tile as it is here, which differs from place to place if it reads its `Host` or its `Id`.
  [[nodiscard]] const TileModel& fitted(const TileModel& tile) const;

  [[nodiscard]] csg::Box to_world(const csg::Box& local) const;
  [[nodiscard]] Light to_world(Light local) const;
  [[nodiscard]] Eigen::Vector3d point(const Eigen::Vector3d& local) const;
  [[nodiscard]] Eigen::Vector3d direction(const Eigen::Vector3d& local) const {
    return basis.cast<double>() * local;
  }
};

/// To a micrometre, so that manifests hold the numbers that a person would work out.
Vector3 rounded(const Eigen::Vector3d& v);

}  // namespace tilewright
