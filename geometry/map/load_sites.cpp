#include "geometry/map/load_sites.hpp"

#include "geometry/map/places.hpp"

namespace tilewright {

LevelLoad::Sites load_sites(const Storeys& storeys, std::span<const StoreyCanvas* const> canvases, Kit& kit,
                            SiteReader& reader, bool with_distances) {
  struct Bringer {
    int storey;
    Step cell;
    const Sited<PlaceSpec>* place = nullptr;  // or else the cell's type
  };
  std::vector<Bringer> all;
  for (int storey = 0; storey < storeys.count(); ++storey) {
    storeys.for_each_with_tiles(storey, [&](Step cell) { all.push_back({storey, cell}); });
    for (const Sited<PlaceSpec>& place : canvases[storey]->places) {
      if (with_distances || !place.spec->reads_distance) all.push_back({storey, {}, &place});
    }
  }
  const std::size_t count = all.size();
  return {count, [&storeys, canvases, &kit, &reader, all = std::move(all)](std::size_t site, LevelLoad& load) {
            const auto& [storey, cell, place] = all[site];
            LevelLayout unused;
            if (place == nullptr) return storeys.add_tiles(storey, cell, unused, load);
            PlaceResolver(storeys, kit, reader, unused, load).add(*place, storey, open_type_of(*canvases[storey]));
          }};
}

}  // namespace tilewright
