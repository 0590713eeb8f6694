#pragma once

#include "geometry/gltf/read_gltf.hpp"
#include "geometry/kit/prop_files.hpp"
#include "geometry/kit/surface.hpp"
#include "geometry/obj/read_mtl.hpp"

namespace tilewright {

struct PropMaterial {
  Surface surface;
  obj::Placing placing;  ///< Of all its pictures.
};

/// A material of the MTL file at `path`, with its pictures packed as an asset's are. From there on it is
/// written and drawn like any other surface. With no colour it is grey, or white under `vertex_colours`.
PropMaterial prop_material(const obj::Material& material, const std::string& path, bool vertex_colours,
                           PropFiles& files);

/// The same for a material of a glTF file. Its problems are reported at `where`.
Surface prop_material(const gltf::Material& material, Span where, Diagnostics& diagnostics);

}  // namespace tilewright
