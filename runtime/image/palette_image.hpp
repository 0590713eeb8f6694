#pragma once
#include "compiler/colour/palette.hpp"
#include "runtime/image/image.hpp"

namespace tilewright {

/// A picture's distinct colours in reading order, without transparent texels. Throws `Error` for none or too
/// many.
Palette palette_of(const Image& image);

}  // namespace tilewright
