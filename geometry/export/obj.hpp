#pragma once
#include <iosfwd>
#include <span>

#include "geometry/export/maps.hpp"
#include "geometry/level/model.hpp"

namespace tilewright {

/// Writes a model with each prop instance expanded. OBJ has no lights; they are in the manifest.
/// `maps` is what its MTL file is written with.
void write_obj(std::ostream& out, const Model& model, std::string_view mtl_file,
               std::span<const SurfaceMaps> maps = {});
void write_obj(std::ostream& out, const WeldedMesh& mesh);

/// A level's collision or navigation mesh, and then an object for each Part's collider or for what each gate
/// blocks.
void write_collision_obj(std::ostream& out, const Model& level);
void write_navigation_obj(std::ostream& out, const Model& level);

/// `maps` has an entry for each of the model's surfaces.
void write_mtl(std::ostream& out, const Model& model, std::span<const SurfaceMaps> maps,
               const Target& target = kTargets[0]);

/// `name` as one word that no OBJ reader takes for a comment, an option or a line break.
std::string obj_word(std::string_view name);

}  // namespace tilewright
