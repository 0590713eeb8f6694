#include "geometry/map/canvas.hpp"

#include <ranges>

#include "grammar/text.hpp"
#include "grammar/unicode.hpp"

namespace tilewright {

CellType open_type_of(const StoreyCanvas& storey) {
  CellType open = storey.open;
  open.floor_height += storey.elevation;
  open.ceiling_height += storey.elevation;
  return open;
}

std::vector<std::string_view> characters_of(Span row) {
  constexpr std::size_t kLongest = 64 * (kMaxMapSide + std::size_t{1});
  const std::string_view text =
      row.text().substr(0, std::min(row.text().find_last_not_of(" \t") + 1, kLongest));
  return graphemes(text.substr(0, valid_utf8_prefix(text)));
}

StoreyCanvas::Cell& StoreyCanvas::operator[](Step place) {
  if (place.z >= std::ssize(rows)) rows.resize(size.z);
  if (place.x >= std::ssize(rows[place.z])) rows[place.z].resize(size.x);
  return rows[place.z][place.x];
}

std::vector<Span> StoreyCanvas::painters_of(Step place) const {
  std::vector<Span> painters;
  for (const Origin& origin : std::views::reverse(origins)) {
    if (!origin.area.contains(place)) continue;
    if (origin.grid == nullptr) {
      painters.push_back(origin.span);
      continue;
    }
    const std::vector<std::string_view> row = characters_of(origin.grid->rows[place.z / cell]);
    const std::size_t column = place.x / cell;
    if (column < row.size() && row[column] != " ")
      painters.push_back(Span::of(*origin.span.source, row[column]));
  }
  return painters;
}

Span StoreyCanvas::locate(Step place) const {
  if (const std::vector<Span> painters = painters_of(place); !painters.empty()) return painters.front();
  return origins.empty() ? Span() : origins.front().span;
}

Step Canvas::size() const {
  Step most;
  for (const StoreyCanvas& storey : storeys)
    most = {std::max(most.x, storey.size.x), std::max(most.z, storey.size.z)};
  return most;
}

}  // namespace tilewright
