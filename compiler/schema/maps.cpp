// Map, which places tiles as the walls, floors and ceilings of a level.
#include "compiler/schema/schema.hpp"

namespace tilewright::schema {

using enum FieldType;

const BlockSpec& map() {
  const auto ceiling = [](std::string_view fallback, std::string_view doc) {
    return FieldSpec{.name = "ceiling", .type = Alias, .fallback = fallback, .doc = doc, .choices = "none"};
  };
  static const BlockSpec kSymbol{
      .kind = "Symbol",
      .doc = "What some characters of the Grid stand for. Without one, `#` is solid and `.` is open.",
      .fields = {
          {"keys", Text, kRequired, "The characters."},
          {"tile", Alias, "",
           "The wall of a solid cell or the floor of an open one. A Fixture goes on top of the map's."},
          {"blocking", Flag, "",
           "Solid or open. By default it is solid if the `tile` blocks or is a Fixture for a Wall."},
          ceiling("", "In place of the map's."),
          {"ceiling_height", Number, "", "In place of the map's.", kMetres},
          {"floor_height", Number, "", "In place of the map's.", kMetres},
          {"marker", Text, "", "Names a point on the floor at the cell's centre, such as `\"spawn\"`."}}};
  static const BlockSpec kGrid{.kind = "Grid",
                               .doc =
                                   "Rows that start with `|`, one character for each cell. A space, and "
                                   "everything off the grid, is solid wall.",
                               .takes_rows = true};
  static const BlockSpec kMap{
      .kind = "Map",
      .doc = "A level: solid rock with each open cell cut out from its floor to its ceiling.",
      .fields = {{"name", Text, "\"Untitled Map\"", "A name for people."},
                 {"wall", Alias, kRequired, "For solid cells, and for the steps between heights."},
                 {"floor", Alias, kRequired, "For open cells."},
                 ceiling(kRequired, "For open cells; `none` leaves the sky open."),
                 {"ceiling_height", Number, "3", "World Y of ceilings.", kMetres},
                 {"floor_height", Number, "0", "World Y of floors.", kMetres},
                 {"layout", Path, "", "A Tiled `.tmx` or `.tmj` map from the root, in place of a Grid."}},
      .children = {{{&kSymbol}}, {{&kGrid}, Count::AtMostOne}}};
  return kMap;
}

}  // namespace tilewright::schema
