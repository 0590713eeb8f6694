#pragma once
#include <vector>

#include "compiler/colour/colour.hpp"
#include "grammar/diagnostic.hpp"

namespace tilewright {

/// Colours in file order. Empty means no palette, and then the nearest to any colour is itself.
using Palette = std::vector<Rgba8>;
inline constexpr std::size_t kMaxPaletteColours = 4096;

/// Reads a `.hex`, Paint.NET, GIMP, JASC or RIFF palette, telling them apart by content.
Palette parse_palette(const Source& source, Diagnostics& diagnostics);

}  // namespace tilewright
