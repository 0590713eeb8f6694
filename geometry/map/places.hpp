#pragma once
#include "geometry/map/site_reader.hpp"

namespace tilewright {

/// What a Place on a floor cuts from the rock.
struct Carving {
  int storey;
  CellArea area;
  csg::Box bounds;
  std::size_t tile;  ///< Among the layout's.
};

/// Turns Places into placed tiles, once all the cells are known.
class PlaceResolver {
 public:
  PlaceResolver(const Storeys& storeys, Kit& kit, SiteReader& reader, LevelLayout& layout, LevelLoad& load)
      : storeys_(storeys), kit_(kit), layout_(layout), load_(load), reader_(reader) {}

  /// `open` is the storey's default, for a Place in rock. Throws `Failure` past a limit.
  void add(const Sited<PlaceSpec>& place, int storey, const CellType& open);

  [[nodiscard]] const std::vector<Carving>& carvings() const { return carvings_; }

 private:
  /// The Tile with those values. Null after an error.
  const Asset* tile_of(const PlaceSpec& spec, std::span<const Override> settings);
  void add_to_walls(const Sited<PlaceSpec>& place, int storey);
  void add_flat(const Sited<PlaceSpec>& place, int storey, const CellType& open, Host host);
  /// Null after an error.
  const PlacedTile* put(const Sited<PlaceSpec>& place, Placement placement, const SiteValues& values,
                        double degrees);
  void refuse(const Sited<PlaceSpec>& place, std::string_view why);

  const Storeys& storeys_;
  Kit& kit_;
  LevelLayout& layout_;
  LevelLoad& load_;
  SiteReader& reader_;
  std::map<std::pair<const PlaceSpec*, std::string>, std::optional<Asset>> tiles_;
  std::vector<Carving> carvings_;
};

}  // namespace tilewright
