#pragma once
#include "geometry/kit/tile_model.hpp"
#include "geometry/solids/lower_solid.hpp"

namespace tilewright {

/// The numbers that a kit has for the surfaces that a Geometry names.
struct WornSurfaces {
  std::map<std::size_t, int> named;
  int own = 0;  ///< The tile's, which stands in for one that is missing and has been reported.

  [[nodiscard]] std::optional<int> number_of(const SurfaceRef& surface) const;
  [[nodiscard]] FaceSurfaces on(const Finish& finish) const;
};

/// One repeat of a solid that is still to be made into brushes.
struct BrushOrder {
  std::shared_ptr<const SolidSpec> solid;
  Eigen::Affine3d frame;
  SolidRole role;
  bool subtracts;
  Roles roles;
};

using SolidOrder = std::variant<BoxGroup, BrushOrder>;

/// Requires: `surfaces` has all that the drawn ones name.
TileSolids::List make_solids(std::vector<SolidOrder> orders, const WornSurfaces& surfaces);

}  // namespace tilewright
