#pragma once
#include "geometry/solids/plane_welder.hpp"
#include "geometry/solids/solid_model.hpp"

namespace tilewright {

enum class SolidRole : std::uint8_t { Drawn, Collider };

/// One repeat of a solid, under `frame`. Its own operation is left to the caller, and its Sheets and props
/// are left out. As a collider, it and each member is what its `collision` says.
SolidModel lower_solid(const SolidSpec& solid, const Eigen::Affine3d& frame, SolidRole role,
                       PlaneWelder& welder);

/// Whether it collides just as it is drawn.
bool is_own_collider(const SolidSpec& solid);

/// Null unless it is a Part.
inline const PartSpec* part_of(const SolidSpec& solid) {
  const auto* group = std::get_if<GroupForm>(&solid.form);
  return group != nullptr ? group->part.get() : nullptr;
}

/// Whether it is a Sheet, a prop or a Part.
inline bool is_outside_csg(const SolidSpec& solid) {
  return std::holds_alternative<SheetForm>(solid.form) || std::holds_alternative<PropForm>(solid.form) ||
         part_of(solid) != nullptr;
}

SheetModel lower_sheet(const SheetForm& sheet, const Eigen::Affine3d& frame, bool fits);

}  // namespace tilewright
