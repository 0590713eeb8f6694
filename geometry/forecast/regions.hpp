#pragma once
#include <span>
#include <vector>

#include "geometry/csg/box.hpp"

namespace tilewright::forecast {

/// Something that takes up space.
struct Item {
  csg::Box box;
  float load = 0;  ///< About how many faces it has.
};

/// A part of space, and the draws that fell in it.
struct Region {
  csg::Box box;
  std::vector<double> draws;         ///< Each from 0 and below 1, for the choices that are still to come.
  double chance = 1;                 ///< That one draw had of coming here.
  std::vector<std::uint32_t> items;  ///< Those that touch it, in rising order.
};

/// Follows the draws of `whole` into regions that have little load or only `few` items, or that no cut would
/// make lighter.
std::vector<Region> draw_regions(std::span<const Item> items, Region whole, std::size_t few);

}  // namespace tilewright::forecast
