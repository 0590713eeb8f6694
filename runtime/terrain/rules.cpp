#include "runtime/terrain/rules.hpp"

#include <algorithm>

namespace tilewright {

Rect quarter_of(Rect whole, int quarter) {
  const int left = whole.width / 2;
  const int top = whole.height / 2;
  const bool right = quarter % 2 == 1;
  const bool bottom = quarter >= 2;
  return {whole.x + (right ? left : 0), whole.y + (bottom ? top : 0), right ? whole.width - left : left,
          bottom ? whole.height - top : top};
}

AutotileChoice choose_autotile(const std::array<Neighbours, 4>& quarters) {
  // What each tile shows in its four quarters: F full, I inner corner, O outer corner, A or B a top-or-bottom
  // or a left-or-right shore of the island, a or b the same of the lake.
  constexpr std::array<std::string_view, 18> kTiles{"OABF", "AAFF", "AOFB", "FFFI", "FFaa", "FFIF",
                                                    "BFBF", "FFFF", "FBFB", "FbFb", "",     "bFbF",
                                                    "BFOA", "FFAA", "FBAO", "FIFF", "aaFF", "IFFF"};
  constexpr std::string_view kClasses = "FIOAaBb";
  constexpr std::array<std::array<int, 4>, 7> kQuarters{{{7, 7, 7, 7},
                                                         {17, 15, 5, 3},
                                                         {0, 2, 12, 14},
                                                         {1, 1, 13, 13},
                                                         {16, 16, 4, 4},
                                                         {6, 8, 6, 8},
                                                         {11, 9, 11, 9}}};
  std::string classes;
  AutotileChoice choice{};
  for (const Neighbours& n : quarters) {
    const char shape =
        std::string_view("OOAaBbIF").at((n.vertical ? 4 : 0) + (n.horizontal ? 2 : 0) + (n.diagonal ? 1 : 0));
    choice.tiles.at(classes.size()) = kQuarters.at(kClasses.find(shape)).at(classes.size());
    classes += shape;
  }
  const auto* whole = std::ranges::find(kTiles, classes);
  choice.whole = whole != kTiles.end();
  if (choice.whole) choice.tiles.fill(static_cast<int>(whole - kTiles.begin()));
  return choice;
}

double Border::knot(std::int64_t seed, std::uint32_t side, std::uint32_t k) {
  if (k % 4 == 0) return 0;
  std::uint32_t g = static_cast<std::uint32_t>(seed) ^ (side * 0x9E3779B1) ^ (k * 0x85EBCA77);
  g = (g ^ (g >> 16U)) * 0x7FEB352D;
  g = (g ^ (g >> 15U)) * 0x846CA68B;
  return ((g ^ (g >> 16U)) >> 8U) / 0x1p23 - 1;
}

Border::Border(const Edge& edge, int width, int height)
    : width_(width), height_(height), corner_(std::min<double>(edge.width, std::min(width, height) / 2.0)) {
  for (std::uint32_t side = 0; side < 4; ++side) {
    const int length = side < 2 ? width : height;
    for (int i = 0; i < length; ++i) {
      const double along = 4 * ((i + 0.5) / length);
      const auto k = static_cast<std::uint32_t>(along);
      const double t = along - k;
      const double from = knot(edge.seed, side, k);
      const double wander = from + (knot(edge.seed, side, k + 1) - from) * (t * t * (3 - 2 * t));
      depth_.at(side).push_back(
          std::clamp(edge.width * (1 + edge.roughness * wander), 0.0, std::min(width, height) / 2.0));
    }
  }
}

bool Border::keeps(int x, int y, Neighbours neighbours) const {
  const bool left = x < width_ / 2;
  const bool top = y < height_ / 2;
  const double dx = left ? x + 0.5 : width_ - x - 0.5;
  const double dy = top ? y + 0.5 : height_ - y - 0.5;
  if (!neighbours.vertical && !neighbours.horizontal)
    return neighbours.diagonal && dx * dx + dy * dy < corner_ * corner_;
  return (neighbours.vertical && dy < depth_[top ? 0 : 1][x]) ||
         (neighbours.horizontal && dx < depth_[left ? 2 : 3][y]);
}

}  // namespace tilewright
