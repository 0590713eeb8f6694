#pragma once
#include <cstdint>

/// The choices of a Map that geometry acts on.
namespace tilewright {

/// The first four are quarter turns from South towards East.
enum class Facing : std::uint8_t { South, East, North, West, Passage, Room };

/// What a Place or a Marker can read as `Cell.distance` and so on.
enum class CellMeasure : std::uint8_t { Distance, ToWall, Walls, Corner, Column, Row, Elevation };

}  // namespace tilewright
