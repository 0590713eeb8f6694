#pragma once
#include "compiler/map_choices.hpp"
#include "compiler/world/read_geometry.hpp"
#include "compiler/world/tile_spec.hpp"

#include <functional>

namespace tilewright {

/// Metres on one side of a Map.
inline constexpr int kMaxMapSide = 1024;

/// A column and a row, or so many of each.
using CellPair = std::array<int, 2>;

/// What a Map says of some of its cells. Whatever is absent stays as the Map's defaults have it.
struct CellSpec {
  std::optional<Located<std::string>> tile;     ///< An alias.
  std::optional<Located<std::string>> floor;    ///< An alias, or empty for a hole.
  std::optional<Located<std::string>> ceiling;  ///< An alias, or empty for the open sky.
  std::optional<Located<bool>> blocking;
  std::optional<Located<double>> floor_height;
  std::optional<Located<double>> ceiling_height;
  std::optional<Located<std::string>> marker;
  std::optional<Located<bool>> exit;
};

/// The numbers of a Place or a Marker at one site.
struct SiteValues {
  bool exists = true;
  double degrees = 0;  ///< From South towards East.
  Vector3 offset{};
  std::vector<Override> settings;  ///< Of a Place.
  std::optional<Vector3> size;     ///< Of a Marker, as are its properties.
  std::vector<Property> properties;
};

/// What a Place and a Marker have in common.
struct SitedSpec {
  std::string name;
  Span span;
  std::optional<Located<CellPair>> at;
  std::optional<Span> facing_key;      ///< If it has a `facing`.
  std::optional<Facing> found_facing;  ///< `Passage` or `Room`, which take the place of its degrees.
  SiteValues fixed;                    ///< Its numbers, unless they vary.
  const Block* varying = nullptr;      ///< The block, if they do. It lasts as long as its Map.
  std::uint64_t salt = 0;              ///< Tells it from the others beside it that have its name.

  bool is_by_rule = false;      ///< It has a `when`.
  bool reads_distance = false;  ///< It must wait until the stairs are known.

  [[nodiscard]] SiteValues values_at(const Site& site, const std::function<double(CellMeasure)>& measure,
                                     Diagnostics& diagnostics) const;
};

struct PlaceSpec : SitedSpec {
  std::optional<Located<std::string>> tile;
  std::optional<Located<std::vector<Facing>>> sides;
  CellPair size{1, 1};
  bool is_over_area = false;
  bool is_optional = false;
};

struct MarkerSpec : SitedSpec {
  std::string class_name;
  bool is_reachable = true;
};

struct SymbolSpec {
  std::optional<Located<std::string>> keys;  ///< The characters that stand for it.
  CellSpec cell;
  std::vector<PlaceSpec> places;
  std::vector<MarkerSpec> markers;
};

struct GridSpec {
  Span span;
  std::vector<Span> rows;
};

struct RoomSpec {
  std::string name;
  Span span;
  std::optional<Located<std::string>> map;
  CellPair at{};
  Facing facing = Facing::South;
  bool is_mirrored = false;
  std::vector<Override> settings;
};

/// With the Map's defaults filled in.
struct StoreySpec {
  std::string name;  ///< Empty for the Map's own.
  Span span;
  double elevation = 0;
  int cell = 1;  ///< Metres on each side of a character.
  std::optional<Located<std::string>> wall;
  CellSpec open;                               ///< The default of open cells; its `tile` is the floor.
  std::optional<Located<std::string>> layout;  ///< The path of a Tiled map,
  std::optional<GridSpec> grid;                ///< or else its first Grid.
  std::vector<std::variant<GridSpec, RoomSpec>> overlays;
  std::vector<PlaceSpec> places;
  std::vector<MarkerSpec> markers;
};

/// A Map as it is written. After an error in it, a part that is required may be absent.
struct MapSpec {
  std::string name;
  Span span;
  std::uint64_t seed = 0;  ///< To mix into others; 0 for the default.
  StoreySpec defaults;     ///< With no cells.
  std::vector<SymbolSpec> symbols;
  std::vector<StoreySpec> storeys;
};

/// Requires: a Map, which outlives the result.
MapSpec map_spec(const Asset& asset);

struct LightingSpec {
  Lighting lighting;
  std::optional<Span> block;  ///< Of its Lighting, which asks for a bake.
};

/// Requires: a Map.
LightingSpec lighting_spec(const Asset& asset);

/// A Map with no cells, which is of use only to those that extend it.
bool is_legend(const Asset& asset);

}  // namespace tilewright
