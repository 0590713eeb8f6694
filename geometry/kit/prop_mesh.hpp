#pragma once

#include <map>

#include "geometry/mesh/mesh.hpp"
#include "geometry/obj/read_mtl.hpp"
#include "geometry/obj/read_obj.hpp"

namespace tilewright {

/// A shape's faces as triangles with normals, UVs and tangents, by material. Those with no area are left out.
std::map<int, Primitive> primitives_of(const obj::Shape& shape);

/// Works the scale and the offset of a material's pictures into the UVs.
void place_pictures(Primitive& primitive, const obj::Placing& placing);

}  // namespace tilewright
