#include "runtime/terrain/draw_map.hpp"

#include <algorithm>

#include "compiler/formats/terrain_map.hpp"
#include "runtime/parallel.hpp"
#include "runtime/terrain/rules.hpp"

namespace tilewright {
namespace {

constexpr int kOffMap = -1;

/// All drawing stays inside one cell, so cells are independent.
class CellPainter {
 public:
  CellPainter(const TerrainSet& set, std::span<const Image> frames, Image& picture)
      : set_(set), map_(*set.map), frames_(frames), picture_(picture) {
    for (std::size_t i = 0; i < frames.size(); ++i) {
      const std::optional<Edge>& edge = set.stacks[i]->edge;
      borders_.push_back(edge ? std::optional(Border(*edge, frames[i].width(), frames[i].height()))
                              : std::nullopt);
    }
  }

  void draw(const TerrainMap::Sheet& sheet, int x, int y) const {
    const Rect cell{x * set_.cell[0], y * set_.cell[1], set_.cell[0], set_.cell[1]};
    const int own = at(sheet, x, y);
    if (own != 0)
      draw_own(own, around(sheet, x, y, [own](int other) { return other == own || other == kOffMap; }), cell);

    std::vector<std::pair<int, int>> higher;  // priority, terrain
    for (int k = 0; k < 9; ++k) {
      const int other = at(sheet, x + k % 3 - 1, y + k / 3 - 1);
      const std::pair entry(height_of(other), other);
      if (entry.first > std::max(0, height_of(own)) && std::ranges::count(higher, entry) == 0)
        higher.push_back(entry);
    }
    std::ranges::sort(higher);
    for (const auto& entry : higher) {
      const int terrain = entry.second;
      const std::array quarters = around(sheet, x, y, [terrain](int other) { return other == terrain; });
      const Image& frame = frames_[terrain - 1];
      for (int q = 0; q < 4; ++q) {
        stamp(frame, quarter_of({0, 0, frame.width(), frame.height()}, q), quarter_of(cell, q),
              [&](int i, int j) { return borders_[terrain - 1]->keeps(i, j, quarters.at(q)); });
      }
    }
  }

 private:
  [[nodiscard]] int at(const TerrainMap::Sheet& sheet, int x, int y) const {
    return x < 0 || y < 0 || x >= map_.columns || y >= map_.rows
               ? kOffMap
               : sheet.cells[static_cast<std::size_t>(y) * map_.columns + x];
  }

  [[nodiscard]] int height_of(int terrain) const {
    return terrain > 0 && set_.stacks[terrain - 1]->edge ? set_.stacks[terrain - 1]->edge->priority : 0;
  }

  template <class Test>
  [[nodiscard]] std::array<Neighbours, 4> around(const TerrainMap::Sheet& sheet, int x, int y,
                                                 Test counts) const {
    std::array<Neighbours, 4> quarters;
    for (int q = 0; q < 4; ++q) {
      const int beside = x + (q % 2 == 0 ? -1 : 1);
      const int beyond = y + (q < 2 ? -1 : 1);
      quarters.at(q) = {counts(at(sheet, x, beyond)), counts(at(sheet, beside, y)),
                        counts(at(sheet, beside, beyond))};
    }
    return quarters;
  }

  void draw_own(int terrain, const std::array<Neighbours, 4>& quarters, Rect cell) const {
    const Image& frame = frames_[terrain - 1];
    const auto all = [](int, int) { return true; };
    if (!set_.stacks[terrain - 1]->autotile) {
      stamp(frame, {0, 0, frame.width(), frame.height()}, cell, all);
      return;
    }
    const AutotileChoice choice = choose_autotile(quarters);
    const int side = frame.width() / 6;
    for (int q = 0; q < (choice.whole ? 1 : 4); ++q) {
      const Rect tile{choice.tiles.at(q) % 6 * side, choice.tiles.at(q) / 6 * side, side, side};
      stamp(frame, choice.whole ? tile : quarter_of(tile, q), choice.whole ? cell : quarter_of(cell, q), all);
    }
  }

  template <class Mask>
  void stamp(const Image& frame, Rect from, Rect to, Mask keeps) const {
    for (int j = 0; j < to.height; ++j) {
      const int y = from.y + j * from.height / to.height;
      for (int i = 0; i < to.width; ++i) {
        const int x = from.x + i * from.width / to.width;
        const Rgba8 texel = frame.row<Rgba8>(y)[x];
        if (texel[3] >= 128 && keeps(x, y))
          picture_.row<Rgba8>(to.y + j)[to.x + i] = {texel[0], texel[1], texel[2], 255};
      }
    }
  }

  const TerrainSet& set_;
  const TerrainMap& map_;
  std::span<const Image> frames_;
  Image& picture_;
  std::vector<std::optional<Border>> borders_;
};

}  // namespace

Image draw_map(const TerrainSet& set, std::span<const Image> frames) {
  const TerrainMap& map = *set.map;
  std::vector<const TerrainMap::Sheet*> order;
  order.reserve(map.layers.size());
  for (const TerrainMap::Sheet& sheet : map.layers) order.push_back(&sheet);
  std::ranges::stable_sort(order, {},
                           [](const TerrainMap::Sheet* sheet) { return std::pair(sheet->layer, sheet->z); });
  Image picture = Image::zeroed(Format::Rgba8, map.columns * set.cell[0], map.rows * set.cell[1]);
  const CellPainter painter(set, frames, picture);
  parallel_for(map.rows, [&](std::size_t y) {
    for (int x = 0; x < map.columns; ++x) {
      for (const TerrainMap::Sheet* sheet : order) painter.draw(*sheet, x, static_cast<int>(y));
    }
  });
  return picture;
}

}  // namespace tilewright
