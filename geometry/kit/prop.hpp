#pragma once

#include <optional>

#include "compiler/world/tile_spec.hpp"
#include "geometry/kit/kit.hpp"

namespace tilewright {

/// Reads an OBJ or glTF file. Its faces wear `surface` if one is given, else its own materials, which join
/// the kit.
std::optional<Mesh> load_prop(const Located<std::string>& path, std::optional<int> surface, Kit& kit);

}  // namespace tilewright
