#pragma once
#include <set>

#include "grammar/diagnostic.hpp"

namespace tilewright {

/// Reports the bad numbers and indices that tinyobjloader takes in silence. True if there is none.
bool check_obj(const Source& source, Diagnostics& diagnostics);

/// The same for the numbers of an MTL file that are used.
void check_mtl(const Source& source, Diagnostics& diagnostics);

/// Warns of each `usemtl` in an OBJ that names none of `materials`.
void check_material_names(const Source& obj, const std::set<std::string>& materials,
                          Diagnostics& diagnostics);

}  // namespace tilewright
