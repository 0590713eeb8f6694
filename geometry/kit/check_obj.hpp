#pragma once
#include "grammar/diagnostic.hpp"

namespace tilewright {

/// Reports the bad numbers and indices that tinyobjloader takes in silence. True if there is none.
bool check_obj(const Source& source, Diagnostics& diagnostics);

}  // namespace tilewright
