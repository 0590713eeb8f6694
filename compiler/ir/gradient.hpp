#pragma once
#include <map>
#include <set>

#include "compiler/ir/canvas.hpp"

namespace tilewright::ir {

/// Differentiates values, as more IR. A jump, such as that of `fract` or of an angle, has no slope, so a
/// length that is measured with these is true right up to a seam.
class Gradients {
 public:
  /// Makes a canvas's positions what values are differentiated by. The first says how many metres a pixel
  /// spans, and the pixels of any other count as that large.
  void measure(const Canvas& canvas, std::array<double, 2> pixel);
  [[nodiscard]] double pixel_width() const { return pixel_[0]; }

  /// How fast a value rises for each metre across and down.
  Point of(Value value);
  /// The length of that, but never 0.
  Value steepness(Value value);

  /// Notes a position whose scale may differ from place to place.
  void mark_bent(Point position);
  /// Whether a position was worked out from such a one.
  [[nodiscard]] bool is_bent(Point position) const;

 private:
  Point of_node(Value value);
  Point of_sampled(Value value);

  std::map<Id, Point> known_;
  std::set<Id> bent_;
  std::array<double, 2> pixel_{};  // metres, on the first canvas
};

}  // namespace tilewright::ir
