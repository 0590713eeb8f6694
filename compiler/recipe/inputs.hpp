#pragma once
#include "compiler/recipe/lowerer.hpp"

/// What Image and Sdf blocks share: each repeats by its `tiling` across its `space`.
namespace tilewright {

/// The position, counted in repeats.
ir::Point tiled(RecipeLowerer& lowerer, const Block& block, const Context& context);
/// How many of the canvas's pixels one repeat spans.
std::array<double, 2> pixels_of(RecipeLowerer& lowerer, const Block& block);

}  // namespace tilewright
