#pragma once
#include "geometry/forecast/regions.hpp"
#include "geometry/level/contents.hpp"

namespace tilewright::forecast {

/// No excerpt takes a region, a Part or a prop with more faces than this.
inline constexpr double kMostLoad = 5000;

/// How often images that clamp or have variants repeat over one side of a box. Each repeat is a face.
double repeats_on(const csg::Box& box, csg::Side side, const Lining& lining, const Kit& kit);

/// A box with those faces.
Item item_of(const csg::Box& box, const Lining& lining, const Kit& kit);

/// The volumes of an assembly: its hosts, its cuts and then its adds.
std::vector<Item> items_of(const AssemblyContents& contents, const Kit& kit);

/// The region's volumes, and the copies of props and Parts that stand in it. Its bounds are the region's.
AssemblyContents excerpt_of(const AssemblyContents& contents, const Region& region, const Kit& kit);

}  // namespace tilewright::forecast
