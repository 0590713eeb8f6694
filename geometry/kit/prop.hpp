#pragma once

#include <optional>

#include "geometry/kit/kit.hpp"

namespace tilewright {

/// Reads an OBJ file. Its faces wear `surface` if one is given, else its own materials, which join the kit.
std::optional<Mesh> load_prop(const Field& path, std::optional<int> surface, Kit& kit);

}  // namespace tilewright
