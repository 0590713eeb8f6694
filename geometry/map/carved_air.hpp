#pragma once
#include "geometry/map/places.hpp"

namespace tilewright {

/// The true shape of what a Place cuts, for where its bounds do not tell enough. It is traced when it is
/// first needed.
class CarvedAir {
 public:
  CarvedAir(const Carving& carving, const LevelLayout& layout, const Kit& kit)
      : bounds_(carving.bounds), placed_(layout.tiles[carving.tile]), kit_(kit) {}

  /// The bounds of its surface within or on a box of air. Nothing unless that has some area.
  std::optional<csg::Box> meeting(const csg::Box& air);

 private:
  csg::Box bounds_;
  const PlacedTile& placed_;
  const Kit& kit_;
  std::optional<Model> surface_;
};

/// How many of a box's sides have a length. -1 if one is negative.
int dimensions_of(const csg::Box& box);

}  // namespace tilewright
