#pragma once
#include <iosfwd>
#include <span>

#include "geometry/export/maps.hpp"
#include "geometry/export/target.hpp"
#include "geometry/level/model.hpp"

namespace tilewright {

struct GlbOptions {
  Target target = kTargets[0];
  bool nearest = false;                   ///< Magnify textures without smoothing, for pixel art.
  ImageFormat images = ImageFormat::Png;  ///< Of the pictures that props bring.
  bool links_images = false;              ///< The maps hold paths and not bytes, and those of props too.
};

/// Writes a model with its textures, lights and effects inside. `maps` has an entry for each of its surfaces,
/// though a prop's material brings its own.
/// Throws `Error` past the format's 4 GiB.
void write_glb(std::ostream& out, const Model& model, std::span<const SurfaceMaps> maps,
               const GlbOptions& options = {});

/// Writes a collision or navigation mesh as one node.
void write_glb(std::ostream& out, const WeldedMesh& mesh, std::string_view name);

/// A level's collision mesh, and a node for each Part's collider.
void write_collision_glb(std::ostream& out, const Model& level);

/// A level's navigation mesh, with a node for what each gate blocks.
void write_navigation_glb(std::ostream& out, const Model& level);

}  // namespace tilewright
