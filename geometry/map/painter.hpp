#pragma once
#include "geometry/map/legend.hpp"
#include "geometry/map/symbol_sites.hpp"
#include "geometry/tiled/layout.hpp"

namespace tilewright {

inline constexpr int kMaxStoreys = 256;
/// The width times the depth times the storeys of a level.
inline constexpr std::int64_t kMaxLevelCells = std::int64_t{8} << 20;

/// Paints Maps, and the Maps of their Rooms, each once. It owns all that a canvas points to. Problems go to
/// the kit's report.
class Painter {
 public:
  explicit Painter(Kit& kit);
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  ~Painter();

  /// Null after an error that leaves no whole canvas.
  const Canvas* paint(const Asset& map);

 private:
  struct PaintedMap;

  void paint_all(PaintedMap& map);
  void paint_grid(PaintedMap& map, const GridSpec& grid, StoreyCanvas& storey, bool is_first);
  void paint_layout(PaintedMap& map, const tiled::Layout& layout, Step shift, StoreyCanvas& storey);
  void add_objects(PaintedMap& map, const tiled::Layout& layout, Step shift, StoreyCanvas& storey);
  void paint_cell(PaintedMap& map, const SymbolUse& use, std::optional<std::uint32_t> only_type,
                  StoreyCanvas& storey);
  void paint_room(PaintedMap& map, const RoomSpec& room, StoreyCanvas& storey);
  void add_sites(PaintedMap& map, const StoreySpec& spec, StoreyCanvas& storey);
  /// These throw `tiled::Failure` past a limit.
  void cover(PaintedMap& map, StoreyCanvas& storey, Step size, Span where);
  void spend(std::int64_t cells, std::size_t sites, Span where);

  Kit& kit_;
  Diagnostics& diagnostics_;
  std::map<AssetId, std::unique_ptr<PaintedMap>> maps_;
  std::vector<const Asset*> open_;
  std::int64_t cells_ = 0;
  std::size_t sites_ = 0;
};

}  // namespace tilewright
