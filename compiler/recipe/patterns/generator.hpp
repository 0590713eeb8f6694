#pragma once
#include "compiler/recipe/fields.hpp"

namespace tilewright {

/// What a generator is given.
struct Site {
  Fields& fields;
  const Block& pattern;
  const Block& generator;
  const Context& context;
  ir::Point position;  ///< Warped, in 0..1.
  ir::Value seed;
  bool placement_only;  ///< Only the unit is wanted, so no other field may be evaluated.

  [[nodiscard]] const Field& operator[](std::string_view key) const { return generator[key]; }
};

/// A unit and its outline. Lengths are in cells.
struct Cell {
  Unit unit;
  ir::Value depth;  ///< How far inside the outline the position lies.
  ir::Value reach;  ///< The depth at which a bevel of 1 levels off.
  ir::Value falloff;
  std::optional<ir::Value> center;  ///< Without one, the height stands in.
};

Cell bricks(const Site& site);
Cell voronoi(const Site& site);
Cell discs(const Site& site);

}  // namespace tilewright
