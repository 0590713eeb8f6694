// Map, which places tiles as the walls, floors and ceilings of a level.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {
namespace {

FieldSpec ceiling_field(std::string_view fallback, std::string_view doc) {
  return field(key::map::kCeiling, {.fallback = fallback, .doc = doc, .choices = "none"});
}

FieldSpec cell_field(std::string_view fallback, std::string_view doc) {
  return field(key::map::kCell, fallback, doc, {.low = 1, .limit = 64});
}

FieldSpec at_field(std::string_view fallback, std::string_view doc) {
  return field(key::place::kAt, fallback, doc, {.low = 0, .limit = 1023});
}

FieldSpec facing_field(std::string_view doc) {
  return field(key::place::kFacing,
               {.fallback = "South", .doc = doc, .choices = "South East North West Passage Room"});
}

FieldSpec offset_field() {
  return field(key::place::kOffset, "F3(0, 0, 0)", "Moves it, in the turned basis.", kMetres);
}

const BlockSpec& place() {
  static const BlockSpec kPlace{
      .kind = BlockKind::Place,
      .doc = "Brings a Tile's Geometry and effects to a cell or an area, on that Tile's `host`.",
      .names = Namespace::Local,
      .fields = {field(key::symbol::kTile, kRequired, "The Tile. Its Set gives that Tile's parameters."),
                 facing_field("Where its +Z points on a floor or a ceiling. Degrees run from South towards "
                              "East; `Passage` is along the corridor, and `Room` away from the wall."),
                 field(
                     key::place::kSides,
                     {.doc =
                          "For a wall Tile, the sides of the cell that get it. By default, each where solid "
                          "meets open.",
                      .choices = "South East North West"}),
                 field(key::place::kOver,
                       {.fallback = "Cell",
                        .doc = "In a Symbol: once in each cell, or once over each rectangle of one key."}),
                 at_field("", "Outside a Symbol: the column and row of its top left cell."),
                 field(key::place::kSize, {.fallback = "I2(1, 1)",
                                           .doc = "Its columns and rows.",
                                           .bounds = {.low = 1, .limit = 1024},
                                           .needs = "at"}),
                 offset_field(), when_field(),
                 field(key::place::kOptional, "false",
                       "It is left out where it would cover a marker or cut the way to one.")},
      .children = {{{&set()}, Count::AtMostOne}},
      .may_be_nameless = true,
      .is_placed = true};
  return kPlace;
}

const BlockSpec& marker() {
  static const BlockSpec kMarker{
      .kind = BlockKind::Marker,
      .doc =
          "An entity for the game. It stands in the middle of its cell, on the highest surface with "
          "headroom.",
      .names = Namespace::Local,
      .fields = {field(key::marker::kClass, "", "What the game makes of it."),
                 facing_field("Where it looks, as for a Place."),
                 at_field("", "Outside a Symbol: its column and row."), offset_field(),
                 field(key::marker::kSize, "", "The box of a trigger, which stands on the marker.",
                       {.low = 0, .limit = kMaxReach}),
                 when_field(),
                 field(key::marker::kReachable, "true", "Whether to warn if it cannot be walked to.")},
      .children = {{{&properties()}, Count::AtMostOne}},
      .is_placed = true};
  return kMarker;
}

const BlockSpec& symbol() {
  static const BlockSpec kSymbol{
      .kind = BlockKind::Symbol,
      .doc = "What some characters of a Grid stand for. Without one, `#` is solid and `.` is open.",
      .fields =
          {field(key::symbol::kKeys, kRequired, "The characters."),
           field(key::symbol::kTile, "",
                 "The wall of a solid cell or the floor of an open one. A Fixture goes on top of the map's."),
           field(key::symbol::kBlocking, "",
                 "Solid or open. By default it is solid if the `tile` blocks or is a Fixture for a Wall."),
           field(key::map::kFloor,
                 {.doc = "In place of the map's; `none` opens the cell to the storey below.",
                  .choices = "none"}),
           ceiling_field("", "In place of the map's."),
           field(key::map::kCeilingHeight, "", "In place of the map's.", kMetres),
           field(key::map::kFloorHeight, "", "In place of the map's.", kMetres),
           field(key::symbol::kMarker, "",
                 "Names a point on the floor at the cell's centre, such as `\"spawn\"`."),
           field(key::symbol::kExit, "false",
                 "A solid cell that a [Generate](#generate) may open to a corridor.")},
      .children = {{{&place(), &marker()}}}};
  return kSymbol;
}

/// What a Map and a Storey both hold.
ChildSpec contents_of_storey() {
  static const BlockSpec kGrid{
      .kind = BlockKind::Grid,
      .doc =
          "Rows that start with `|`, one character for each cell. What no Grid fills is solid wall. In each "
          "Grid after the first, a Symbol changes only what it gives.",
      .names = Namespace::Local,
      .may_be_nameless = true,
      .takes_rows = true};
  static const BlockSpec kRoom{
      .kind = BlockKind::Room,
      .doc = "Stamps another Map, with its own Symbols. A space in its Grid leaves the cell as it was.",
      .names = Namespace::Local,
      .fields = {field(key::room::kMap, {.fallback = kRequired,
                                         .doc = "The Map. Its Set gives that Map's parameters.",
                                         .referent = Referent::Map}),
                 at_field(kRequired, "The column and row of its top left cell, after turning."),
                 field(key::room::kFacing, {.fallback = "South", .doc = "Where its own South points."}),
                 field(key::room::kMirror, "false", "Swaps its East and West, before turning.")},
      .children = {{{&set()}, Count::AtMostOne}}};
  return {{&kGrid, &kRoom, &place(), &marker()}};
}

const BlockSpec& storey() {
  constexpr std::string_view kOwn = "In place of the map's.";
  static const BlockSpec kStorey{
      .kind = BlockKind::Storey,
      .doc = "One floor of the level. Where its air meets another's, they join.",
      .names = Namespace::Local,
      .fields = {field(key::map::kElevation, "0", "World Y that its heights count from.", kMetres),
                 field(key::map::kLayout, "", "A Tiled map, in place of its first Grid."),
                 field(key::map::kWall, "", kOwn), field(key::map::kFloor, "", kOwn), ceiling_field("", kOwn),
                 field(key::map::kCeilingHeight, "", kOwn, kMetres),
                 field(key::map::kFloorHeight, "", kOwn, kMetres), cell_field("", kOwn)},
      .children = {contents_of_storey()}};
  return kStorey;
}

}  // namespace

const BlockSpec& map() {
  static const BlockSpec kMap{
      .kind = BlockKind::Map,
      .doc =
          "A level: solid rock with each open cell cut out from its floor to its ceiling. Its own Grids are "
          "a "
          "storey at 0.",
      .fields = {field(key::kName, "\"Untitled Map\"", "A name for people."),
                 field(key::tile::kExtends,
                       {.doc = "Starts from another Map. A key that both define has the Symbol given here.",
                        .referent = Referent::Map}),
                 field(key::map::kWall, kRequired, "For solid cells, and for the steps between heights."),
                 field(key::map::kFloor, kRequired, "For open cells."),
                 ceiling_field(kRequired, "For open cells; `none` leaves the sky open."),
                 field(key::map::kCeilingHeight, "3", "Of ceilings, from the storey's elevation.", kMetres),
                 field(key::map::kFloorHeight, "0", "Of floors, likewise.", kMetres),
                 cell_field("1", "Metres on each side of a cell, which is one character of a Grid."),
                 field(key::map::kLayout, "",
                       "A Tiled `.tmx` or `.tmj` map from the root, in place of the first Grid."),
                 field(key::kSeed, "1", "Changes every random choice of its geometry and markers.")},
      .children = {{{&parameter(), &symbol(), &storey()}},
                   contents_of_storey(),
                   {{&generate()}, Count::AtMostOne},
                   {{&lighting()}, Count::AtMostOne},
                   {{&sun()}, Count::AtMostOne},
                   {{&sky()}, Count::AtMostOne}}};
  return kMap;
}

}  // namespace tilewright::schema
