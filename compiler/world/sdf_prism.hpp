#pragma once
#include "compiler/document/block.hpp"
#include "compiler/project/project.hpp"
#include "compiler/world/solid_spec.hpp"

namespace tilewright {

struct PrismSettings {
  Eigen::Vector3d size;     ///< What the Sdf's image spans, and the depth.
  bool is_upright = false;  ///< It lies on a floor, so the image's top is at y = 0. Otherwise its bottom is.
  int sides = 0;            ///< In a full turn of a curve; 0 for enough to stay within 0.2 mm.
  Span span;
};

/// An Sdf's outline, run along z. Each of its primitives has a known outline however it is expanded or
/// contracted, so the Sdf's own tree becomes a Group of extrusions. No contour is traced, and corners stay
/// sharp. Nothing, with a diagnostic, after a cycle or past the limit of facets.
std::optional<GroupForm> prism_of(const Block& sdf, const PrismSettings& settings, const SourceReader& reader,
                                  Report& report);

}  // namespace tilewright
