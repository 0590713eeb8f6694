#pragma once
#include <functional>

#include "geometry/csg/brush/solid.hpp"
#include "geometry/csg/brush/wireframe.hpp"
#include "geometry/csg/volume.hpp"

namespace tilewright::csg {

/// A facet that lies between solid and air. Of the volumes that hold the two sides, it is the later one's.
struct Contact {
  const Volume& volume;
  std::uint32_t brush;  ///< In the solid of the volume's body.
  int chart;            ///< The facet's.
  Double3 normal;       ///< From solid into air.
  bool is_alone;        ///< No other facet lies in its plane, so it has none to merge with.
};

/// Fills in what a face wears, or returns false to leave it out. It is called from several threads.
using Labeller = std::function<bool(const Contact& contact, Label& label, ChartRef& chart)>;

/// The faces of all the air within `region`, as `boundary` finds them for boxes. Those of one plane and label
/// come as one, with no edge inside it.
///
/// No polygon is ever broken into pieces and put together again. Each plane is a flat problem of its own, and
/// an edge in it belongs to the result exactly where the label on its left is not that on its right.
Wireframe trace(std::span<const Volume> volumes, std::span<const Body> bodies, const Box& region, bool rock,
                const Labeller& labeller);

}  // namespace tilewright::csg
