#pragma once
#include "compiler/formats/stack.hpp"
#include "compiler/job.hpp"

/// The `texture/1` front end.
namespace tilewright {

/// What layers are painted on.
struct PaintTarget {
  Job& job;
  ir::Canvas canvas;
  std::array<int, 2> size;   ///< As authored.
  std::array<int, 2> baked;  ///< The same in baked pixels. The canvas may show only its top left.
  bool tiling;
  std::string assets;  ///< The folder that image paths start from.
  std::string node;    ///< To blame for an image that is not supplied.
};

/// A layer's own colour and alpha, sRGB-encoded, before opacity and blending.
Colour paint(const Layer& layer, const PaintTarget& target);
Colour composite(const Colour& under, const Layer& layer, const PaintTarget& target);
Colour unpainted(ir::Builder& builder);
/// Black where alpha rounds to 0.
Colour cleared(const Colour& colour);

/// (cos, sin) of an angle in degrees, to the last bit as the format fixes it.
std::array<double, 2> direction_of(float degrees);

Lowered lower_stack(const Asset& asset, Job& job);
/// One frame as an Rgba8 image of its own size at the bake's scale, for other formats to read.
ir::Value lower_stack_frame(const Asset& asset, int frame, Job& job);

}  // namespace tilewright
