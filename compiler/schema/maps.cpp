// Map, which places tiles as the walls, floors and ceilings of a level.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {

const BlockSpec& map() {
  const auto ceiling = [](std::string_view fallback, std::string_view doc) {
    return field(key::map::kCeiling, {.fallback = fallback, .doc = doc, .choices = "none"});
  };
  static const BlockSpec kSymbol{
      .kind = BlockKind::Symbol,
      .doc = "What some characters of the Grid stand for. Without one, `#` is solid and `.` is open.",
      .fields = {
          field(key::symbol::kKeys, kRequired, "The characters."),
          field(key::symbol::kTile, "",
                "The wall of a solid cell or the floor of an open one. A Fixture goes on top of the map's."),
          field(key::symbol::kBlocking, "",
                "Solid or open. By default it is solid if the `tile` blocks or is a Fixture for a Wall."),
          ceiling("", "In place of the map's."),
          field(key::map::kCeilingHeight, "", "In place of the map's.", kMetres),
          field(key::map::kFloorHeight, "", "In place of the map's.", kMetres),
          field(key::symbol::kMarker, "",
                "Names a point on the floor at the cell's centre, such as `\"spawn\"`.")}};
  static const BlockSpec kGrid{.kind = BlockKind::Grid,
                               .doc =
                                   "Rows that start with `|`, one character for each cell. A space, and "
                                   "everything off the grid, is solid wall.",
                               .takes_rows = true};
  static const BlockSpec kMap{
      .kind = BlockKind::Map,
      .doc = "A level: solid rock with each open cell cut out from its floor to its ceiling.",
      .fields = {field(key::kName, "\"Untitled Map\"", "A name for people."),
                 field(key::map::kWall, kRequired, "For solid cells, and for the steps between heights."),
                 field(key::map::kFloor, kRequired, "For open cells."),
                 ceiling(kRequired, "For open cells; `none` leaves the sky open."),
                 field(key::map::kCeilingHeight, "3", "World Y of ceilings.", kMetres),
                 field(key::map::kFloorHeight, "0", "World Y of floors.", kMetres),
                 field(key::map::kLayout, "",
                       "A Tiled `.tmx` or `.tmj` map from the root, in place of a Grid.")},
      .children = {{{&kSymbol}}, {{&kGrid}, Count::AtMostOne}}};
  return kMap;
}

}  // namespace tilewright::schema
