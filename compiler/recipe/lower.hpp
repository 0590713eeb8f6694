#pragma once
#include "compiler/job.hpp"

/// The recipe front end.
namespace tilewright {

Lowered lower_tile(const Block& tile, Job& job);
Lowered lower_material(const Block& material, Job& job);
Lowered lower_sdf(const Block& sdf, Job& job);

/// The signed distance from an Sdf's output shape, negative inside.
ir::Value sdf_distance(const Block& sdf, ir::Point at, Job& job);

/// A root's `name`, or its id with spaces for underscores.
std::string display_name(const Block& root);

}  // namespace tilewright
