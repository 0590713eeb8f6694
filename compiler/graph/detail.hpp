#pragma once
#include "compiler/graph/node.hpp"

/// A wire carries one value for each pixel of the canvas, so a large bitmap is shrunk as it enters. A
/// `transform` that magnifies it would then show only that blur. So a signal from such an image can also be
/// read afresh at any place and zoom, and nodes that work pixel by pixel pass that on. A node that reads
/// neighbours ends it.
namespace tilewright {

/// Past this many nodes a signal is read from the canvas, which bounds the recursion.
inline constexpr int kDeepestDetail = 64;

/// Gives each output of a per-pixel node the detail of its inputs, if one has any.
void pass_on_detail(const NodeSpec& spec, const GraphNode& node, Ports& outputs);

}  // namespace tilewright
