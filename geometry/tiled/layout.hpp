#pragma once
#include "compiler/project/project.hpp"
#include "compiler/world/map_spec.hpp"
#include "geometry/tiled/element.hpp"

namespace tilewright::tiled {

/// The four high bits of a global tile id, which flip and turn the tile.
inline constexpr std::uint32_t kFlipBits = 0xF0000000;

/// A rectangle of one tile layer, or the cell of a tile object.
struct Patch {
  Span span;
  std::int64_t column = 0;
  std::int64_t row = 0;
  int width = 0;
  std::vector<std::uint32_t> ids;  ///< Row by row; 0 is empty.
};

/// One that has a name, a class or a `place`.
struct Object {
  std::string name;  ///< Else its class.
  std::string class_name;
  double column = 0;  ///< Of its middle.
  double row = 0;
  std::array<double, 2> size{};  ///< In cells, before its rotation.

  Element element;  ///< With the properties of its template, its class and its tile, after its own.
};

/// A Tiled map, with its top left cell at (0, 0).
struct Layout {
  int width = 0;
  int height = 0;
  std::array<std::int64_t, 2> origin{};  ///< Tiled's own column and row for that cell.
  std::vector<Patch> patches;            ///< From the bottom layer up.
  std::vector<Object> objects;
  std::map<std::uint32_t, Element> tiles;  ///< Those that have a record, by global id.
  std::vector<std::unique_ptr<Source>> sources;
};

/// Reads the `.tmx` or `.tmj` at a path, with its tilesets. Nothing after an error.
std::optional<Layout> read_layout(const Located<std::string>& path, Project& project, Report& report);

}  // namespace tilewright::tiled
