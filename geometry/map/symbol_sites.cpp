#include "geometry/map/symbol_sites.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tilewright {
namespace {

/// The uses that a Place covers as an area, and that no rectangle has taken yet.
class Patches {
 public:
  explicit Patches(std::span<const SymbolUse> uses) {
    for (const SymbolUse& use : uses) {
      if (std::ranges::any_of(use.symbol->places, &PlaceSpec::is_over_area))
        left_.insert(entry(use, use.cell));
    }
  }

  /// The size of the patch that starts at this use. Nothing if it does not start there, or is no rectangle.
  std::optional<CellPair> take(const SymbolUse& use, Diagnostics& diagnostics) {
    if (left_.erase(entry(use, use.cell)) == 0) return std::nullopt;
    Step low = use.cell;
    Step high = use.cell;
    std::vector<Step> cells{use.cell};
    for (std::size_t next = 0; next < cells.size(); ++next) {
      const Step cell = cells[next];
      low = {std::min(low.x, cell.x), std::min(low.z, cell.z)};
      high = {std::max(high.x, cell.x), std::max(high.z, cell.z)};
      for (const Step step : kHeadings) {
        if (left_.erase(entry(use, cell + step)) != 0) cells.push_back(cell + step);
      }
    }
    const CellPair size{high.x - low.x + 1, high.z - low.z + 1};
    low_ = low;
    if (std::cmp_equal(cells.size(), size[0] * size[1])) return size;
    diagnostics.report(
        Code::BadValue, use.where,
        fmt::format(
            "this patch of '{}' is not a rectangle, as 'over = Area' needs; draw it with several keys",
            use.key));
    return std::nullopt;
  }

  /// The top left cell of the last that was taken.
  [[nodiscard]] CellPair corner() const { return {low_.x, low_.z}; }

 private:
  using Entry = std::tuple<int, int, int, std::string_view>;
  static Entry entry(const SymbolUse& use, Step cell) {
    return {cell.z, cell.x, use.orientation.bits, use.key};
  }

  std::set<Entry> left_;
  Step low_;
};

}  // namespace

CellArea area_of(CellPair at, CellPair size, int cell) {
  return {{at[0] * cell, at[1] * cell}, {size[0] * cell, size[1] * cell}};
}

void add_symbol_sites(std::span<const SymbolUse> uses, std::uint64_t seed, StoreyCanvas& storey,
                      Diagnostics& diagnostics) {
  Patches patches(uses);
  for (const SymbolUse& use : uses) {
    const CellArea cell = area_of({use.cell.x, use.cell.z}, {1, 1}, storey.cell);
    const std::optional<CellPair> patch = patches.take(use, diagnostics);
    for (const PlaceSpec& place : use.symbol->places) {
      if (place.is_over_area && !patch) continue;
      storey.places.push_back({&place,
                               place.is_over_area ? area_of(patches.corner(), *patch, storey.cell) : cell,
                               use.where, use.orientation, "", seed});
    }
    for (const MarkerSpec& marker : use.symbol->markers)
      storey.markers.push_back({&marker, cell, use.where, use.orientation, "", seed});
  }
}

}  // namespace tilewright
