#pragma once
#include <vector>

#include "runtime/bake.hpp"

/// The one filter that makes a map smaller, for mips and for tilesets. Each new texel is the mean of the area
/// that it covers, so an odd row is not lost. What is averaged depends on the map's usage:
///
/// - A colour is averaged in linear light, weighted by opacity. Clear texels keep a colour. A cut-out stays
///   one, and covers the same share of the image.
/// - Emission is averaged in linear light.
/// - Normals are made unit length again.
/// - Roughness widens by the spread of the normals that were lost (Toksvig 2005), so
///   that a bumpy surface does not turn glossy in the distance.
/// - Any other channel is a plain number, even where it lies in alpha.
namespace tilewright {

/// One of `maps`, which are all of one size, as Rgba8 at another size.
Image resampled(const Maps& maps, Usage usage, int width, int height);

/// The Rgba8 levels of a map's DDS file, the largest first. A sheet of frames has only that one, since
/// smaller ones would mix them. A `.vtex` keeps its own format's rule.
std::vector<Image> mip_levels(const Bake& bake, Usage usage);

}  // namespace tilewright
