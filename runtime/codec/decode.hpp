#pragma once
#include <string_view>

#include "runtime/image/image.hpp"

namespace tilewright {

inline constexpr std::size_t kMaxImageFileBytes = std::size_t{1} << 30;

bool is_png(std::string_view file);

/// A PNG or a JPEG, told apart by its signature, as Rgba8 or Rgba16. A JPEG is turned as its EXIF data says.
/// Colour profiles are ignored. Throws `Error` for a damaged file, and for one that is too large before
/// allocating for it.
Image decode_image(std::string_view file);

}  // namespace tilewright
