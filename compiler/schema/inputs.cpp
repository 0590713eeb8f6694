// What a recipe takes from outside: parameters, pictures and shapes.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {

FieldSpec tiling_field() { return field(key::kTiling, "F2(1, 1)", "Repeats across that space.", positive()); }

const BlockSpec& parameter() {
  static const BlockSpec kParameter{
      .kind = BlockKind::Parameter,
      .doc =
          "A knob, for `--set` and `Set`. It stands wherever a literal of its type can; a Name is written "
          "`$Name`.",
      .names = Namespace::Field,
      .fields = {field(key::parameter::kKind, {.fallback = "Scalar", .doc = "Its type."}),
                 field(key::parameter::kDefault, kRequired, "Its value unless it is set."),
                 field(key::parameter::kRange, "",
                       "The least and the greatest value. One outside is an error, never clamped."),
                 field(key::parameter::kChoices, "", "What a Name may be."),
                 field(key::parameter::kGroup, "", "A heading for editors."),
                 field(key::parameter::kSummary, "", "A line of help for editors.")}};
  return kParameter;
}

const BlockSpec& set() {
  static const BlockSpec kSet{
      .kind = BlockKind::Set,
      .doc = "Lines of `Parameter = value` for the Material, surface, Tile or Map that is named beside it.",
      .takes_any_key = true};
  return kSet;
}

const BlockSpec& properties() {
  static const BlockSpec kProperties{
      .kind = BlockKind::Properties,
      .doc = "Lines of `key = value` for the game. A value is text in quotes, `true`, `false` or a number.",
      .takes_any_key = true};
  return kProperties;
}

const BlockSpec& image() {
  static const BlockSpec kImage{
      .kind = BlockKind::Image,
      .doc = "A PNG or JPEG, at its full precision. Its bare name is an sRGB colour.",
      .names = Namespace::Field,
      .fields = {field(key::image::kPath, kRequired, "From the root."),
                 field(key::image::kFilter, {.fallback = "Linear", .doc = "Between texels."}),
                 field(key::kWrap, {.doc = "Past its edges; the root's by default."}), space_field(),
                 tiling_field()}};
  return kImage;
}

const BlockSpec& sdf_field() {
  static const BlockSpec kSdf{
      .kind = BlockKind::SdfField,
      .doc = "An Sdf file's shape as a field, repeated across a space.",
      .names = Namespace::Field,
      .fields = {field(key::sdf_field::kShape,
                       {.fallback = kRequired, .doc = "The Sdf.", .synonym = "source"}),
                 space_field(), tiling_field()},
      .heading = "Sdf as a field"};
  return kSdf;
}

}  // namespace tilewright::schema
