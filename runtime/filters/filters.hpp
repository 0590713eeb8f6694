#pragma once
#include "runtime/image/image.hpp"

/// Operations on whole F32 images. Reads past the border follow `wrap`, so a seamless tile stays seamless.
/// Each takes time linear in the pixels whatever its radius, and gives the same result at any thread count
/// or SIMD width.
namespace tilewright {

/// Gaussian blur with the given standard deviations in pixels; 0 leaves an axis alone.
/// The kernel is within 0.1% of the true bell's peak. Requires: finite sigmas >= 0.
Image gaussian_blur(const Image& source, double sigma_x, double sigma_y, Wrap wrap);

/// The mean over a centred box, whose sides need not be whole. Requires: sides of at least 1.
Image box_blur(const Image& source, double width, double height, Wrap wrap);

/// The exact distance from each pixel's centre to that of the nearest texel above 0; 1e15 if there is none.
Image distance_transform(const Image& features, Wrap wrap);

/// For the connected texels of 1 among those of 0: the island's number in reading order, its share of the
/// area, and the place within its bounding box. All are 0 off the islands.
std::array<Image, 4> label_islands(const Image& mask, bool diagonal, Wrap wrap);

/// A 2 x 1 image of the least and the greatest texel.
Image extrema(const Image& source);

/// The four channels of an Rgba8 or Rgba16 image, shrunk by area to at most the given size. A `colour` is
/// decoded from sRGB and premultiplied.
std::array<Image, 4> unpack(const Image& source, bool colour, int most_width, int most_height);

}  // namespace tilewright
