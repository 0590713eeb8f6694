#pragma once
#include "compiler/colour/colour_ir.hpp"
#include "compiler/compilation.hpp"
#include "compiler/ir/canvas.hpp"

namespace tilewright {

/// A unit vector with y up the image.
struct Normal {
  ir::Value x, y, z;
  std::optional<ir::Value> alpha;  ///< Whatever a graph packs beside it.
};

/// What an asset defines at each pixel, whatever format it came from.
struct Channels {
  std::optional<Colour> colour;
  std::optional<Colour> picture;  ///< Shown by `render` in place of the colour.
  std::optional<Colour> emissive;
  std::optional<Normal> normal;
  std::optional<ir::Value> opacity, roughness, metalness, occlusion, height, mask;
  double emission_strength = 1;  ///< The brightest that `emissive` can be. Its image is divided by this.
};

/// The image for a usage, if the channels define it.
std::optional<ir::Value> pack(Usage usage, const Channels& channels, const ir::Canvas& canvas);

}  // namespace tilewright
