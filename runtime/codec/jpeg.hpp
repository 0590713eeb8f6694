#pragma once
#include <string_view>

#include "runtime/image/image.hpp"

namespace tilewright {

struct Jpeg {
  Image stored;  ///< Rgba8, with its rows as the file has them.
  /// EXIF's number for the way to turn it for viewing; 1 is as stored.
  int orientation = 1;
  bool is_cmyk = false;
};

bool is_jpeg(std::string_view file);

/// Grey, colour or CMYK. Flaws that cost no pixel, such as padding between segments, are passed over. Throws
/// `Error` if pixels are missing or damaged, and for a file that is too large before allocating for it.
Jpeg decode_jpeg(std::string_view file);

/// The picture as a viewer shows it.
Image upright(Jpeg jpeg);

}  // namespace tilewright
