#pragma once
#include <span>
#include <vector>

#include "compiler/ir/node.hpp"

namespace tilewright {

/// The same program, with all that depends only on a brick's or a cell's id moved from the pixels to the list
/// of a block's units. `Units` makes that list before the id is hashed, and `Spread` gives a result back to
/// the pixels. A block operation with a seed reads the list itself: it gets each pixel's unit as one more
/// operand.
std::vector<ir::Node> per_unit(std::span<const ir::Node> program);

}  // namespace tilewright
