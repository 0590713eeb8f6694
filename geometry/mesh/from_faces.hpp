#pragma once

#include "geometry/csg/shell.hpp"
#include "geometry/mesh/chart.hpp"

namespace tilewright {

/// Which copy of the image the middle of a flat face lies in, along u and v.
std::array<double, 2> repeat_at(const csg::PlanarFace& face, int steps_per_metre, const Mapping& mapping);

/// Appends a face that is mapped by its plane, with normals, tangents and UVs.
void append_face(Primitive& primitive, const csg::PlanarFace& face, int steps_per_metre,
                 const Mapping& mapping);
/// The same for one that has a chart, which has been placed.
void append_face(Primitive& primitive, const csg::PlanarFace& face, int steps_per_metre,
                 const Mapping& mapping, const Chart& chart);

/// Makes equal vertices one, as those are where the facets of a smooth side meet.
void share_vertices(Primitive& primitive);

/// One mesh of the faces of all bins.
WeldedMesh weld(const csg::Shell& shell);

}  // namespace tilewright
