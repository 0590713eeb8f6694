#pragma once
#include "compiler/channels/channels.hpp"

/// Operations that read a pixel's neighbours, for every front end. Each takes a plane of the canvas.
namespace tilewright {

/// A plane blurred by a Gaussian whose standard deviation is a third of `radius`, in authored texels.
ir::Value gaussian_blur(const ir::Canvas& canvas, ir::Value plane, double radius);

/// The width and height of one baked pixel, in the unit of the plane's heights.
using PixelSize = std::array<double, 2>;

/// Central differences, rightwards and downwards, for each unit of length.
ir::Point gradient(const ir::Canvas& canvas, ir::Value plane, PixelSize pixel);
Normal normal_of(const ir::Canvas& canvas, ir::Value plane, PixelSize pixel);

/// The same, but blind to the neighbours that have another number in the plane `regions`.
Normal normal_within(const ir::Canvas& canvas, ir::Value plane, ir::Value regions, PixelSize pixel);

/// The mean sine of the horizon's angle within `radius`: 0 in the open, towards 1 in a pit. The number of
/// taps does not depend on the radius.
ir::Value mean_horizon(const ir::Canvas& canvas, ir::Value plane, PixelSize pixel, double radius,
                       int directions);

}  // namespace tilewright
