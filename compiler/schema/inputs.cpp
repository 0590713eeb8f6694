// What a recipe takes from outside: parameters, pictures and shapes.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {

FieldSpec tiling_field() { return field(key::kTiling, "F2(1, 1)", "Repeats across that space.", positive()); }

FieldSpec pick_field(std::string_view fallback) {
  return field(
      key::kPick,
      {.fallback = fallback,
       .doc = "Which of several shapes, from 0. It is rounded down, and starts again after the last.",
       .needs = "shape"});
}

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
      .doc =
          "Lines of `Parameter = value` for the Material, surface, Sdf, Tile or Map that is named beside it.",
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
      .fields = {
          field(key::image::kPath, kRequired, "From the root."),
          field(key::image::kFilter, {.fallback = "Linear", .doc = "Between texels."}),
          field(key::image::kCrop,
                {.doc = "The top left and the bottom right of the part to use, in its own pixels.",
                 .bounds = at_least(0),
                 .is_rectangle = true}),
          field(key::image::kFlatten, {.fallback = "0",
                                       .doc = "How much of its broad light and shade to divide out.",
                                       .bounds = between(0, 1),
                                       .choices = "false true"}),
          field(key::image::kSeamless,
                {.fallback = "0",
                 .doc = "The share of it by which opposite edges overlap, so that it tiles; `true` is 0.2.",
                 .bounds = between(0, 0.5),
                 .choices = "false true"}),
          field(key::kWrap, {.doc = "Past its edges; the root's by default."}), space_field(),
          tiling_field()}};
  return kImage;
}

const BlockSpec& sdf_field() {
  const auto primitives = [] {
    std::vector<const BlockSpec*> kinds = shape().children[0].kinds;
    std::erase_if(kinds,
                  [](const BlockSpec* kind) { return std::get<ShapeKind>(kind->kind) > ShapeKind::Text; });
    return kinds;
  };
  static const BlockSpec kSdf{
      .kind = BlockKind::SdfField,
      .doc =
          "A shape as a field, repeated across a space. It is that of an Sdf file; or one primitive inside "
          "it; or Shapes of its own, of which the last shows unless it has an Output.",
      .names = Namespace::Field,
      .fields = {field(key::sdf_field::kShape,
                       {.doc = "An Sdf file, or an Sdf of this root that has its own Shapes.",
                        .synonym = "source",
                        .referent = Referent::Sdf,
                        .takes_list = true}),
                 pick_field(""), space_field(), tiling_field()},
      .children = {{{&shape()}},
                   {primitives(), Count::AtMostOne},
                   {{&sdf_output()}, Count::AtMostOne},
                   {{&set()}, Count::AtMostOne}},
      .heading = "Sdf as a field"};
  return kSdf;
}

}  // namespace tilewright::schema
