#pragma once
#include "compiler/channels/channels.hpp"

namespace tilewright {

/// An Rgba8 or Rgba16 image of any size, made ready to be read at any position.
class Picture {
 public:
  /// A `colour` is decoded from sRGB and filtered premultiplied; otherwise the stored values are read as they
  /// are. Where the image has more texels than `most`, it is first shrunk by area, unless `bilinear` is off.
  Picture(ir::Value image, bool colour, bool bilinear, ir::Wrap wrap, std::array<double, 2> most);

  [[nodiscard]] Colour at(ir::Point position) const;

 private:
  ir::Value planes_;
  bool colour_, bilinear_;
  ir::Wrap wrap_;
};

Colour premultiplied(const Colour& colour);
Colour unpremultiplied(const Colour& colour);

}  // namespace tilewright
