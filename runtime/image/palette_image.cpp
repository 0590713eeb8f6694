#include "runtime/image/palette_image.hpp"

#include <set>

namespace tilewright {

Palette palette_of(const Image& image) {
  Palette palette;
  std::set<Rgba8> seen;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const Rgba8 colour = image.rgba(x, y);
      if (colour[3] != 0 && seen.insert(colour).second) palette.push_back(colour);
      if (palette.size() > kMaxPaletteColours) throw Error("the picture has more than 4096 colours");
    }
  }
  if (palette.empty()) throw Error("the picture is wholly transparent");
  return palette;
}

}  // namespace tilewright
