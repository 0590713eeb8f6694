#pragma once
#include <cmath>
#include <limits>
#include <span>

#include "compiler/ir/node.hpp"

namespace tilewright::ir {

/// Bounds on an F32 value at every pixel. A value that may be infinite or NaN has the default, unbounded
/// range.
struct Range {
  float low = -std::numeric_limits<float>::infinity();
  float high = std::numeric_limits<float>::infinity();

  [[nodiscard]] bool bounded() const { return std::isfinite(low) && std::isfinite(high); }
  [[nodiscard]] bool within(float least, float most) const { return low >= least && high <= most; }
};

/// The range of `node`, given those of all earlier nodes.
Range range_of(const Node& node, std::span<const Range> earlier);

}  // namespace tilewright::ir
