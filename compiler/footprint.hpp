#pragma once
#include <array>

#include "compiler/ir/op.hpp"
#include "compiler/project/project.hpp"

namespace tilewright {

/// How an asset's image lies on a surface. Its UVs and its sampler come from here.
struct Footprint {
  std::array<double, 2> coverage{1, 1};  ///< Metres that one frame spans.
  ir::Wrap wrap = ir::Wrap::Repeat;
};

/// A Tile says how many metres it spans, and a Material spans one. A `.vtex` or a graph is drawn in texels,
/// which stay square: its shorter side spans one metre.
Footprint footprint_of(const Asset& asset);

}  // namespace tilewright
