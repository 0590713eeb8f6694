#pragma once
#include "runtime/baker.hpp"
#include "runtime/inspect/findings.hpp"

namespace tilewright {

/// An asset's picture, with a way to repaint it without each layer. `baker` must outlive the result.
/// Throws `Error` if the asset does not compile.
Subject subject_of(Baker& baker, const Asset& asset, Options options);

}  // namespace tilewright
