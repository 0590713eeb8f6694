// Tile, Material and Sdf, and the blocks that only they hold.
#include "compiler/schema/schema.hpp"

namespace tilewright::schema {

using enum FieldType;

FieldSpec wrap_field() {
  return {.name = "wrap",
          .type = Choice,
          .fallback = "Repeat",
          .doc = "How positions and neighbours past an edge are read.",
          .choices = "Repeat Clamp Mirror"};
}

const BlockSpec& tile() {
  static const BlockSpec kAnimation{
      .kind = "Animation",
      .doc = "Renders the tile once for each frame, frame i at time i / frames.",
      .fields = {
          {"frames", Integer, "1", "How many frames.", clamp_to(1, 1024)},
          only_with({.field = "frames", .above = 1}, {"fps", Number, "12", "Frames a second.", positive()}),
          only_with({.field = "frames", .above = 1}, {"looping", Flag, "true", "Whether it starts again."})}};
  static const BlockSpec kOutput{
      .kind = "Output",
      .doc =
          "The tile's relief. Without it the height is the last Noise, Pattern, Height or `Colorize.source`.",
      .fields = {{"height", Expression, kRequired, "Clamped to 0..1."},
                 space_field(),
                 {"depth", Number, "0.05", "Metres from height 0 to 1, for normals and occlusion.",
                  between(0, 100)},
                 only_with({.field = "depth"},
                           {"occlusion", Number, "1", "The strength of ambient occlusion.", at_least(0)})},
      .heading = "Output of a Tile"};
  static const BlockSpec kTile{
      .kind = "Tile",
      .doc = "A texture set and, when it is placed, a piece of wall, floor or ceiling.",
      .fields =
          {{"name", Text, "\"Untitled Tile\"", "A name for people."},
           {.name = "placement",
            .type = Choice,
            .fallback = "Surface",
            .doc = "A Fixture brings its Geometry and effects but leaves the host's own tile showing.",
            .choices = "Surface Fixture"},
           {.name = "host",
            .type = Choice,
            .doc =
                "Where its piece is placed, unless `--place` says otherwise; and where a Map puts a Fixture.",
            .choices = "Wall Floor Ceiling"},
           {"extends", Alias, "",
            "Starts from another Tile: its fields and blocks, but for those given again here."},
           {"variants", Integer, "1",
            "Images that differ inside and agree along their borders, for maps to mix.", between(1, 16)},
           {"palette", Path, "",
            "A palette file other than a PNG, from the root, for when `--palette` names none."},
           {"blocking", Flag, "false", "A blocking tile is a wall; any other is a floor."},
           {"material", Alias, "", "One Material for the whole tile, in place of a MaterialMap."},
           {"size", Int2, "I2(64, 64)", "Pixels for each metre.", kCount},
           {"coverage", Int2, "I2(1, 1)", "Metres that the image spans. It is `size` x `coverage` pixels.",
            kCount},
           wrap_field(),
           {"seed", Seed, "1", "Changes every random choice."},
           {"pixelate", Integer, "1", "Renders in square blocks of this many pixels.", kCount}},
      .children = {{{&parameter(), &noise(), &pattern(), &value(), &height(), &space(), &image(),
                     &sdf_field(), &color(), &material(), &layer(), &attachment(), &light(), &particles()}},
                   {{&surface()}, Count::AtMostOne},
                   {{&kAnimation}, Count::AtMostOne},
                   {{&geometry()}, Count::AtMostOne},
                   {{&colorize()}, Count::AtMostOne},
                   {{&material_map()}, Count::AtMostOne},
                   {{&kOutput}, Count::AtMostOne}}};
  return kTile;
}

const BlockSpec& material() {
  static const BlockSpec kOutput{.kind = "Output",
                                 .doc = "What `render` shows of this Material by itself. A Tile ignores it.",
                                 .fields = {{"value", Expression, "", "Shown as grey."},
                                            {"color", ColourExpression, "", "Shown in colour."},
                                            space_field()},
                                 .one_of = "value color",
                                 .heading = "Output of a Material"};
  static const BlockSpec kMaterial{
      .kind = "Material",
      .doc =
          "Colour and finish, with no shape of its own. Alone it spans one metre. Inside a Tile, that Tile "
          "names it by its id, and it sees the Tile's parameters.",
      .names = Namespace::Asset,
      .fields = {{"name", Text, "", "A name for people; the id by default."},
                 {"size", Int2, "I2(128, 128)", "Pixels when it stands alone, as on a Box.", kCount},
                 wrap_field(),
                 {"seed", Seed, "1", "Changes every random choice."}},
      .children = {
          {{&parameter(), &noise(), &pattern(), &value(), &space(), &image(), &sdf_field(), &color()}},
          {{&surface()}, Count::ExactlyOne},
          {{&kOutput}, Count::AtMostOne}}};
  return kMaterial;
}

}  // namespace tilewright::schema
