#pragma once

#include "geometry/map/canvas.hpp"

namespace tilewright {

/// What a Map's Symbols do to cells. Its problems go to the kit's report.
class Legend {
 public:
  Legend(const MapSpec& map, Kit& kit);

  /// Null if no Symbol has this character.
  [[nodiscard]] const SymbolSpec* find(std::string_view key) const;

  /// A storey with its defaults, and no cells yet.
  StoreyCanvas blank(const StoreySpec& storey);

  /// The type of a cell after `cell` is painted on it. What it does not give is kept from `below`, if there
  /// is one. Requires: `cell` lasts as long as this.
  std::uint32_t painted(StoreyCanvas& storey, std::optional<std::uint32_t> below, const CellSpec& cell,
                        Orientation orientation = {});

  /// A Place that stands for a Fixture, which in a cell of several metres is placed only once. Null if `cell`
  /// has none.
  const PlaceSpec* place_for_fixture(const CellSpec& cell);
  /// A Marker that stands for its `marker`, or null.
  const MarkerSpec* plain_marker(const CellSpec& cell);

  /// Reports what is wrong with the Map's own Symbols that no cell has.
  void check_unused();

 private:
  using Alias = std::optional<Located<std::string>>;

  void add_keys(const SymbolSpec& symbol);
  const TileModel* tile(const Alias& alias);
  const TileModel* surface_tile(const Alias& alias, std::string_view role);
  void read_heights(const CellSpec& cell, double elevation, CellType& type);
  CellType type_of(const StoreyCanvas& storey, const CellType* below, const CellSpec& cell,
                   Orientation orientation);
  [[nodiscard]] bool is_own(const SymbolSpec& symbol) const;

  const MapSpec& map_;
  Kit& kit_;
  Diagnostics& diagnostics_;
  std::map<std::string, const SymbolSpec*, std::less<>> keys_;
  std::array<const SymbolSpec*, 128> ascii_{};
  std::map<std::tuple<const StoreyCanvas*, std::optional<std::uint32_t>, const CellSpec*, int>, std::uint32_t>
      painted_;
  std::set<const CellSpec*> used_;
  std::map<const CellSpec*, std::optional<PlaceSpec>> fixtures_;
  std::map<const CellSpec*, MarkerSpec> markers_;
};

}  // namespace tilewright
