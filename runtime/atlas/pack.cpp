#include <algorithm>
#include <bit>

#include "runtime/atlas/atlas.hpp"

#define STB_RECT_PACK_IMPLEMENTATION
#define STBRP_STATIC
#include <stb/stb_rect_pack.h>

namespace tilewright {
namespace {

/// Packs along a skyline, and returns the width and height used; zeros if they do not fit.
std::array<int, 2> pack_into(std::vector<stbrp_rect>& cells, int width) {
  std::vector<stbrp_node> nodes(width);
  stbrp_context context{};
  stbrp_init_target(&context, width, kMaxAtlasSide, nodes.data(), width);
  stbrp_setup_heuristic(&context, STBRP_HEURISTIC_Skyline_BL_sortHeight);
  std::array<int, 2> used{};
  // One at a time, since the library's own sort does not keep equal sizes in order.
  for (stbrp_rect& cell : cells) {
    if (stbrp_pack_rects(&context, &cell, 1) == 0) return {};
    used = {std::max(used[0], cell.x + cell.w), std::max(used[1], cell.y + cell.h)};
  }
  return used;
}

/// Widths round that of a square of this area.
std::vector<int> widths_to_try(double area, int widest, bool power_of_two) {
  std::vector<int> widths;
  for (int step = 0; step <= 16; ++step) {
    const auto width = static_cast<unsigned>(
        std::min<double>(std::max<double>(widest, std::sqrt(area) * (0.8 + 0.05 * step)), kMaxAtlasSide));
    widths.push_back(static_cast<int>(power_of_two ? std::bit_ceil(width) : width));
  }
  widths.erase(std::ranges::unique(widths).begin(), widths.end());
  return widths;
}

}  // namespace

AtlasLayout pack(std::vector<Rect> areas, const PackOptions& options) {
  const auto blocks = [&](int pixels) {
    return (pixels + options.block - 1) / options.block * options.block;
  };
  AtlasLayout layout{.gutter = blocks(options.gutter), .block = options.block, .areas = std::move(areas)};
  std::vector<stbrp_rect> cells;
  double total = 0;
  int widest = 1;
  for (const Rect& area : layout.areas) {
    cells.push_back({.id = static_cast<int>(cells.size()),
                     .w = blocks(area.width) + 2 * layout.gutter,
                     .h = blocks(area.height) + 2 * layout.gutter});
    total += 1.0 * cells.back().w * cells.back().h;
    widest = std::max(widest, cells.back().w);
  }
  std::ranges::stable_sort(cells, std::greater(), [](const stbrp_rect& c) { return std::pair(c.h, c.w); });

  std::pair best(HUGE_VAL, 0);  // the area, then the longer side
  for (const int width : widths_to_try(total, widest, options.power_of_two)) {
    std::array<int, 2> size = pack_into(cells, width);
    if (size[0] == 0) continue;
    for (int& side : size) side = options.power_of_two ? static_cast<int>(std::bit_ceil(0U + side)) : side;
    const std::pair cost(1.0 * size[0] * size[1], std::max(size[0], size[1]));
    if (cost >= best) continue;
    best = cost;
    layout.width = size[0];
    layout.height = size[1];
    for (const stbrp_rect& cell : cells) {
      layout.areas[cell.id].x = cell.x + layout.gutter;
      layout.areas[cell.id].y = cell.y + layout.gutter;
    }
  }
  if (layout.width == 0) throw Error("the pictures do not fit in an atlas of 16,384 pixels a side");
  return layout;
}

}  // namespace tilewright
