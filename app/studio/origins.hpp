#pragma once
#include "geometry/blueprint.hpp"

namespace tilewright::app::studio {

/// A point of a face that is drawn.
struct Hit {
  Vector3 point{};
  Vector3 normal{};
  std::optional<Vector3> prop;  ///< The origin of the prop, if it is one's face.
};

/// Some text that had a part in making a face.
struct Origin {
  std::string label;
  Span span;
};

/// From the outermost: the Grid's character or the Room, then the Place, and then the Groups, the Uses and
/// the solid. Requires: `blueprint` is that of `asset`, and has no errors.
std::vector<Origin> origins_of(const Hit& hit, const Asset& asset, Blueprint& blueprint);

}  // namespace tilewright::app::studio
