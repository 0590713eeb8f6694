#pragma once
#include "compiler/channels/neighbourhood.hpp"
#include "compiler/schema/choices.hpp"

/// Filters built from several passes, for `Height` operations and graph nodes alike. Lengths are texels at
/// the authored size, and angles are degrees clockwise.
namespace tilewright {

ir::Value box_blur(const ir::Canvas& canvas, ir::Value plane, double radius);
/// Averages boxes of this many baked pixels, if that is more than bilinear reading would.
ir::Value prefiltered(const ir::Canvas& canvas, ir::Value plane, double width, double height);

// These return a value at each pixel, not a plane.
ir::Value directional_blur(const ir::Canvas& canvas, ir::Value plane, double length, double degrees);
ir::Value slope_blur(const ir::Canvas& canvas, ir::Value plane, ir::Value slope_plane, double amount,
                     int steps, SlopeMode mode);
ir::Value distance_field(const ir::Canvas& canvas, ir::Value value, double threshold, double radius,
                         DistanceSide side);
ir::Value curvature(const ir::Canvas& canvas, ir::Value plane, double radius, double intensity);
ir::Value ambient_occlusion(const ir::Canvas& canvas, ir::Value value, double radius, double depth,
                            int directions);
ir::Value sobel(const ir::Canvas& canvas, ir::Value plane, double width);
/// Stretches the least and greatest values to 0 and 1; a flat image is unchanged.
ir::Value normalized(const ir::Canvas& canvas, ir::Value value);

/// How far, in 0..1 of the image, `amount` texels times the gradient for each image width is.
ir::Point slope_offset(const ir::Canvas& canvas, ir::Value plane, double amount);

}  // namespace tilewright
