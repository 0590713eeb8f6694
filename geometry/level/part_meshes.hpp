#pragma once
#include "geometry/level/contents.hpp"

namespace tilewright {

/// What the Parts of an assembly draw. Their primitives name the kit's surfaces.
struct PartMeshes {
  std::vector<Mesh> shapes;
  /// For each shape, whether its copies of scenery go into the chunks. That saves draw calls and costs bytes,
  /// so it is done for the shapes that cost least, up to a budget.
  std::vector<bool> is_merged;
};

PartMeshes mesh_parts(const Kit& kit, const AssemblyContents& contents);

/// Those that are not scenery, with their colliders.
std::vector<Part> collide_parts(const Kit& kit, const AssemblyContents& contents);

/// It wears the kit's surfaces.
Mesh mesh_of(const Kit& kit, const AssemblyContents::PartShape& shape);

}  // namespace tilewright
