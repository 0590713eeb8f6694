#pragma once
#include "geometry/csg/brush/wireframe.hpp"

namespace tilewright::csg {

/// Whether a corner may lie where a region meets another: on one of its sides.
bool is_near_border(const Corner& corner, const Box& region);

/// Makes a wireframe ready to triangulate.
///
/// - Each point has one number, and the numbers rise along the sweep.
/// - An edge runs on where its face does not turn, but ends at any corner where a neighbour's ends. Corners
///   that no face uses count too if they lie on the border, which is how other regions have their say.
/// - A face's edges are in the order of their starts, and meet only at their ends.
void weld(Wireframe& wireframe);

}  // namespace tilewright::csg
