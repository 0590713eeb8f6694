#pragma once
#include "geometry/forecast/forecast.hpp"
#include "geometry/map/canvas.hpp"
#include "geometry/map/site_reader.hpp"

namespace tilewright {

/// A Tile that differs at each place is read again for each, which for a whole level may take seconds. Once
/// that work grows, this tries a sample of all the Map's cells and Places, to see if it is bound for a limit.
class Lookahead {
 public:
  Lookahead(const Storeys& storeys, std::span<const StoreyCanvas* const> canvases, Kit& kit,
            SiteReader& reader, const forecast::Wanted& wanted)
      : storeys_(storeys), canvases_(canvases), kit_(kit), reader_(reader), wanted_(wanted) {}

  /// Until then, the Places that read `Cell.distance` are left out.
  void take_in_distances() {
    has_distances_ = true;
    next_look_ = kit_.copies_read() + kManyCopies;
  }

  /// Call it after each cell and Place. Throws `Error` if the level will pass a limit.
  void look();

 private:
  static constexpr std::int64_t kManyCopies = 10'000;

  /// A Place, or else a cell whose type brings tiles.
  struct Site {
    int storey;
    Step cell;
    const Sited<PlaceSpec>* place = nullptr;
  };

  [[nodiscard]] std::vector<Site> all_sites() const;
  [[nodiscard]] std::vector<PlacedTile> tiles_of(const Site& site) const;
  [[nodiscard]] csg::Box box_of(const Site& site) const;
  /// Returns how many faces a site has on average.
  [[nodiscard]] double check_load(std::span<const Site> sites) const;

  const Storeys& storeys_;
  std::span<const StoreyCanvas* const> canvases_;
  Kit& kit_;
  SiteReader& reader_;
  forecast::Wanted wanted_;
  bool has_distances_ = false;
  std::int64_t next_look_ = kManyCopies;  // copies of blocks that the kit has read
};

}  // namespace tilewright
