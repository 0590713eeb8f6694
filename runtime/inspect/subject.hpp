#pragma once
#include "compiler/compile.hpp"
#include "runtime/inspect/findings.hpp"

namespace tilewright {

/// An asset's picture, with a way to repaint it without each layer. `project` must outlive the result.
/// Throws `Error` if the asset does not compile.
Subject subject_of(Project& project, const Asset& asset, Options options);

}  // namespace tilewright
