#pragma once
#include "compiler/ir/arithmetic.hpp"

namespace tilewright::ir {

/// The pixel grid that a program runs on, and the steps between per-pixel values and images of that size.
class Canvas {
 public:
  /// `scale` is baked pixels for each authored one; `pixelate` is the side of a block in baked pixels.
  Canvas(Builder& builder, int width, int height, Wrap wrap, double scale = 1, int pixelate = 1);

  [[nodiscard]] Builder& builder() const { return *builder_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Wrap wrap() const { return wrap_; }
  [[nodiscard]] int pixelate() const { return pixelate_; }
  /// A length in texels at the authored size, in baked pixels. Every length is scaled here and nowhere else.
  [[nodiscard]] double pixels(double texels) const { return texels * scale_; }

  /// The pixel's column and row.
  [[nodiscard]] Point pixel() const;
  /// The centre of the pixel, or of its `pixelate` block, in 0..1.
  [[nodiscard]] Point uv() const;

  [[nodiscard]] Value store(Format format, const std::vector<Value>& channels) const;
  /// An F32 image of `value`. Whatever reads it runs in a later stage.
  [[nodiscard]] Value plane(Value value) const;
  [[nodiscard]] Value load(Value image, int dx = 0, int dy = 0, int channel = 0) const;
  /// A plane of this canvas, read bilinearly at any position.
  [[nodiscard]] Value read(Value plane, Point at) const;
  /// The least and the greatest value over the frame.
  [[nodiscard]] std::pair<Value, Value> extrema(Value value) const;

 private:
  Builder* builder_;
  int width_;
  int height_;
  Wrap wrap_;
  double scale_;
  int pixelate_;
};

/// An F32 image of any size at `at`, where 0..1 spans it.
Value sample(Value image, Point at, Wrap wrap, bool bilinear = true);

}  // namespace tilewright::ir
