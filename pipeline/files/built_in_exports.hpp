#pragma once
#include "compiler/export/export.hpp"
#include "pipeline/options.hpp"

namespace tilewright {

/// What a build's loose maps go into: the user's Export or else the target's, and then that of any extra
/// format. A built-in one has no `path`.
std::vector<Export> exports_for(const BuildOptions& options);

}  // namespace tilewright
