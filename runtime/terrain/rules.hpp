#pragma once
#include <optional>

#include "compiler/formats/stack.hpp"
#include "runtime/image/image.hpp"

/// Which parts of a terrain's texture a cell shows. Quarters are numbered top left, top right, bottom left,
/// bottom right.
namespace tilewright {

Rect quarter_of(Rect whole, int quarter);

/// Which of a quarter's three neighbours are the terrain in question.
struct Neighbours {
  bool vertical = false;
  bool horizontal = false;
  bool diagonal = false;
};

/// The tile of a 6 x 3 autotile that each quarter comes from.
struct AutotileChoice {
  std::array<int, 4> tiles;
  bool whole;  ///< One tile covers the cell, and is stamped in one piece.
};
AutotileChoice choose_autotile(const std::array<Neighbours, 4>& quarters);

/// The wandering border of a terrain with an `edge`.
class Border {
 public:
  Border(const Edge& edge, int width, int height);
  /// Whether the frame's pixel (x, y) shows in a lower cell with these neighbours.
  [[nodiscard]] bool keeps(int x, int y, Neighbours neighbours) const;
  /// One of the knots 0 to 4 of a side, in -1..1.
  static double knot(std::int64_t seed, std::uint32_t side, std::uint32_t k);

 private:
  int width_, height_;
  double corner_;
  std::array<std::vector<double>, 4> depth_;  // along the top, bottom, left and right
};

}  // namespace tilewright
