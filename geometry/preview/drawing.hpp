#pragma once
#include <array>
#include <string_view>

#include "runtime/image/image.hpp"

/// Flat shapes and text on an Rgb8 image. What lies outside it is left out.
namespace tilewright {

using Ink = std::array<std::uint8_t, 3>;

inline constexpr Ink kSheetBackground{27, 29, 34};
inline constexpr Ink kSheetText{214, 210, 200};
inline constexpr int kTextHeight = 9;

void fill(Image& image, Rect area, Ink ink);

/// The font has ASCII only.
int width_of_text(std::string_view text);
void draw_text(Image& image, int x, int y, int zoom, std::string_view text, Ink ink);

}  // namespace tilewright
