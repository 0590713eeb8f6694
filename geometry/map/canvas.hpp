#pragma once
#include <cmath>
#include <deque>

#include "compiler/world/map_spec.hpp"
#include "geometry/level/storeys.hpp"

namespace tilewright {

/// A Place or a Marker at one site.
template <class Spec>
struct Sited {
  const Spec* spec;
  CellArea area;
  Span where;
  Orientation orientation;  ///< Of the Rooms round it, or of its tile in Tiled.
  std::string prefix;       ///< The names of those Rooms.
  std::uint64_t seed = 0;
  std::array<double, 2> nudge{};  ///< Metres from the area's middle, in the world.
  bool is_plain = false;          ///< A Symbol's `marker`, which stays on the floor.
};

/// One storey as it is being painted. Its heights count from its elevation.
struct StoreyCanvas {
  struct Cell {
    std::uint32_t type = 0;  ///< 0 is rock that nothing has painted.
    std::uint32_t room = 0;  ///< From 1, among the canvas's rooms.
  };

  /// What painted an area, for messages.
  struct Origin {
    CellArea area;
    Span span;
    const GridSpec* grid = nullptr;
  };

  std::string name;
  double elevation = 0;
  int cell = 1;
  std::vector<CellType> types;
  CellType open;
  Step size;
  std::vector<std::vector<Cell>> rows;  ///< Each is only as long as it needs to be.
  std::deque<Sited<PlaceSpec>> places;
  std::deque<Sited<MarkerSpec>> markers;
  std::vector<Origin> origins;

  [[nodiscard]] Cell at(Step place) const {
    const bool exists =
        place.x >= 0 && place.z >= 0 && place.z < std::ssize(rows) && place.x < std::ssize(rows[place.z]);
    return exists ? rows[place.z][place.x] : Cell();
  }
  [[nodiscard]] const CellType& type_at(Step place) const { return types[at(place).type]; }
  /// Requires: within `size`.
  Cell& operator[](Step place);
  /// The characters, the layouts and the Rooms that painted a cell, from the last.
  [[nodiscard]] std::vector<Span> painters_of(Step place) const;
  /// The last of those, or else the storey's first Grid.
  [[nodiscard]] Span locate(Step place) const;
};

struct Canvas {
  std::deque<StoreyCanvas> storeys;
  std::vector<std::string> rooms;

  /// That of its widest and its deepest storey.
  [[nodiscard]] Step size() const;
};

/// The default of a storey's open cells, with its heights in the world.
CellType open_type_of(const StoreyCanvas& storey);

/// The cell under a point of the world.
inline Step cell_under(double x, double z) {
  return {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(z))};
}

/// A row's characters as people see them, without the spaces after the last.
std::vector<std::string_view> characters_of(Span row);

}  // namespace tilewright
