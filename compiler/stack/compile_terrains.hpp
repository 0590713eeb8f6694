#pragma once
#include "compiler/compile.hpp"

namespace tilewright {

/// Finds and compiles the texture of each of a `.vmap`'s terrains, and works out the size of its picture.
void compile_terrains(const Asset& asset, Project& project, const Options& options, Compilation& result);

}  // namespace tilewright
