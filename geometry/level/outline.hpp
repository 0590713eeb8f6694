#pragma once
#include "geometry/csg/bins.hpp"

namespace tilewright {

/// The boundary that a level's chunks were made from, merged whatever its faces wear.
struct Outline {
  csg::Bins bins;
  std::vector<std::vector<csg::Patch>> patches;  ///< For each bin.
};

}  // namespace tilewright
