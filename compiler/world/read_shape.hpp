#pragma once
#include "compiler/document/formulas.hpp"
#include "compiler/world/solid_spec.hpp"

namespace tilewright {

/// A shape before it is placed.
struct Shape {
  Form form;
  Eigen::Affine3d frame = Eigen::Affine3d::Identity();  ///< From the form's coordinates to the block's.
  Eigen::AlignedBox3d box;                              ///< That its `anchor` refers to.
};

/// One copy of a shape's block. Nothing, with a diagnostic, if its numbers make no solid.
std::optional<Shape> read_shape(const Block& block, Formulas& formulas, Project& project, Report& report);

}  // namespace tilewright
