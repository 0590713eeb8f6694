#pragma once
#include "geometry/export/gltf_document.hpp"
#include "geometry/export/target.hpp"
#include "geometry/level/model.hpp"

/// The nodes of a model.
namespace tilewright {

void add_chunks(GltfDocument& document, const Model& model, std::span<const SurfaceMaps> maps);

/// Props, scenery and Parts, with their meshes and animations.
void add_instances(GltfDocument& document, const Model& model, std::span<const SurfaceMaps> maps,
                   const Target& target);

/// Lights, particles, attachments and markers.
void add_effects(GltfDocument& document, const Model& model, const Target& target);

/// One for each Part that has a collider, where that Part is. Each has the Part's name as `extras.part`.
void add_part_colliders(GltfDocument& document, const Model& model);

/// A node for a collision or a navigation mesh.
void add_plain(GltfDocument& document, const WeldedMesh& mesh, std::string_view name,
               std::string_view hint = "", const Part* part = nullptr);

}  // namespace tilewright
