#pragma once
#include <string>
#include <string_view>

#include "runtime/image/image.hpp"

namespace tilewright {

inline constexpr int kMaxWebpSide = 16383;

/// The bytes of a WebP file. Throws `Error` for an image that is too large for one.
///
/// With `may_lose`, an image of more than 256 colours and more than 128 x 128 texels is made smaller. Colour
/// is then coded as in a photograph, with its alpha exact. Numbers are rounded, each channel alone: by at
/// most 6 where most texels differ from their neighbours by 3 or more, and by at most 2 elsewhere. 0, 128 and
/// 255 stay.
std::string encode_webp(const Image& image, Encoding encoding, bool may_lose);

bool is_webp(std::string_view file);
/// Whether `encode_webp` wrote it.
bool is_own_webp(std::string_view file);

}  // namespace tilewright
