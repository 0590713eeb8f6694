#pragma once
#include <vector>

#include "compiler/colour/colour.hpp"
#include "grammar/diagnostic.hpp"

namespace tilewright {

inline constexpr std::size_t kMaxPaletteColours = 4096;

/// Reads a `.hex`, Paint.NET, GIMP, JASC or RIFF palette, telling them apart by content.
Palette parse_palette(const Source& source, Diagnostics& diagnostics);

}  // namespace tilewright
