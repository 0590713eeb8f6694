// Tile, Material and Sdf, and the blocks that only they hold.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {

FieldSpec wrap_field() {
  return field(key::kWrap, {.fallback = "Repeat",
                            .doc = "How positions and neighbours past an edge are read. Two words give the "
                                   "way across and the way down.",
                            .takes_list = true});
}

const BlockSpec& tile() {
  static const BlockSpec kAnimation{
      .kind = BlockKind::Animation,
      .doc = "Renders the tile once for each frame, frame i at time i / frames.",
      .fields = {field(key::animation::kFrames, "1", "How many frames.", clamp_to(1, 1024)),
                 only_with({.field = "frames", .above = 1},
                           field(key::animation::kFps, "12", "Frames a second.", positive())),
                 only_with({.field = "frames", .above = 1},
                           field(key::animation::kLooping, "true", "Whether it starts again."))}};
  static const BlockSpec kOutput{
      .kind = BlockKind::Output,
      .doc =
          "The tile's relief. Without it the height is the last Noise, Pattern, Height or `Colorize.source`.",
      .fields = {field(key::output::kHeight, "",
                       "Clamped to 0..1. It is required unless a Layer has a `region`."),
                 space_field(),
                 field(key::output::kDepth, "0.05", "Metres from height 0 to 1, for normals and occlusion.",
                       between(0, 100)),
                 only_with({.field = "depth"}, field(key::output::kOcclusion, "1",
                                                     "The strength of ambient occlusion.", at_least(0)))},
      .heading = "Output of a Tile"};
  static const BlockSpec kTile{
      .kind = BlockKind::Tile,
      .doc = "A texture set and, when it is placed, a piece of wall, floor or ceiling.",
      .fields =
          {field(key::kName, "\"Untitled Tile\"", "A name for people."),
           field(
               key::tile::kPlacement,
               {.fallback = "Surface",
                .doc = "A Fixture brings its Geometry and effects but leaves the host's own tile showing."}),
           field(key::tile::kHost, {.doc = "Where its piece is placed, unless `--place` says otherwise; and "
                                           "where a Map puts a Fixture."}),
           field(key::tile::kExtends, "",
                 "Starts from another Tile: its fields and blocks, but for those given again here."),
           field(key::tile::kVariants, "1",
                 "Images that differ inside and agree along their borders, for maps to mix.", between(1, 16)),
           field(key::tile::kPalette, "",
                 "A palette file other than a PNG, from the root, for when `--palette` names none."),
           field(key::tile::kBlocking, "false", "A blocking tile is a wall; any other is a floor."),
           field(key::tile::kMaterial, "", "One Material for the whole tile, in place of a MaterialMap."),
           field(key::root::kSize, "I2(64, 64)", "Pixels for each metre.", kCount),
           field(key::tile::kCoverage, "I2(1, 1)",
                 "Metres that the image spans. It is `size` x `coverage` pixels.",
                 {.low = 1.0 / 64, .limit = kMaxCount}),
           field(key::tile::kSamples, "1",
                 "Points in each pixel whose mean it is. It smooths hard edges, and takes that many times as "
                 "long.",
                 between(1, 16)),
           use_field(), wrap_field(), field(key::kSeed, "1", "Changes every random choice."),
           field(key::tile::kPixelate, "1", "Renders in square blocks of this many pixels.", kCount)},
      .children = {
          {{&parameter(), &noise(), &pattern(), &value(), &height(), &space(), &image(), &sdf_field(),
            &color(), &function(), &material(), &layer(), &attachment(), &light(), &particles()}},
          {{&surface()}, Count::AtMostOne},
          {{&kAnimation}, Count::AtMostOne},
          {{&geometry()}, Count::AtMostOne},
          {{&colorize()}, Count::AtMostOne},
          {{&material_map()}, Count::AtMostOne},
          {{&kOutput}, Count::AtMostOne}}};
  return kTile;
}

const BlockSpec& material() {
  static const BlockSpec kOutput{
      .kind = BlockKind::Output,
      .doc = "What `render` shows of this Material by itself. A Tile ignores it.",
      .fields = {field(key::output::kValue, "", "Shown as grey."),
                 field(key::output::kColor, "", "Shown in colour."), space_field()},
      .one_of = "value color",
      .heading = "Output of a Material"};
  static const BlockSpec kMaterial{
      .kind = BlockKind::Material,
      .doc =
          "Colour and finish, with no shape of its own. Alone it spans one metre. Inside a Tile, that Tile "
          "names it by its id, and it sees the Tile's parameters.",
      .names = Namespace::Asset,
      .fields = {field(key::kName, "", "A name for people; the id by default."),
                 field(key::root::kSize, "I2(128, 128)", "Pixels when it stands alone, as on a solid.",
                       kCount),
                 use_field(), wrap_field(), field(key::kSeed, "1", "Changes every random choice.")},
      .children = {{{&parameter(), &noise(), &pattern(), &value(), &space(), &image(), &sdf_field(), &color(),
                     &function()}},
                   {{&surface()}, Count::ExactlyOne},
                   {{&kOutput}, Count::AtMostOne}}};
  return kMaterial;
}

}  // namespace tilewright::schema
