// What a recipe takes from outside: parameters, pictures and shapes.
#include "compiler/schema/schema.hpp"

namespace tilewright::schema {

using enum FieldType;

FieldSpec tiling_field() { return {"tiling", Float2, "F2(1, 1)", "Repeats across that space.", positive()}; }

const BlockSpec& parameter() {
  static const BlockSpec kParameter{
      .kind = "Parameter",
      .doc =
          "A knob, for `--set` and `Set`. It stands wherever a literal of its type can; a Name is written "
          "`$Name`.",
      .names = Namespace::Field,
      .fields = {
          {.name = "kind",
           .type = Choice,
           .fallback = "Scalar",
           .doc = "Its type.",
           .choices = "Scalar Integer Boolean Name Color"},
          {"default", Literal, kRequired, "Its value unless it is set."},
          {"range", Float2, "", "The least and the greatest value. One outside is an error, never clamped."},
          {"choices", Words, "", "What a Name may be."},
          {"group", Text, "", "A heading for editors."},
          {"summary", Text, "", "A line of help for editors."}}};
  return kParameter;
}

const BlockSpec& set() {
  static const BlockSpec kSet{.kind = "Set",
                              .doc = "Lines of `Parameter = value` for the Material beside it.",
                              .takes_any_key = true};
  return kSet;
}

const BlockSpec& image() {
  static const BlockSpec kImage{
      .kind = "Image",
      .doc = "A PNG or JPEG, at its full precision. Its bare name is an sRGB colour.",
      .names = Namespace::Field,
      .fields = {{"path", Path, kRequired, "From the root."},
                 {.name = "filter",
                  .type = Choice,
                  .fallback = "Linear",
                  .doc = "Between texels.",
                  .choices = "Linear Nearest"},
                 {.name = "wrap",
                  .type = Choice,
                  .doc = "Past its edges; the root's by default.",
                  .choices = "Repeat Clamp Mirror"},
                 space_field(),
                 tiling_field()}};
  return kImage;
}

const BlockSpec& sdf_field() {
  static const BlockSpec kSdf{
      .kind = "Sdf",
      .doc = "An Sdf file's shape as a field, repeated across a space.",
      .names = Namespace::Field,
      .fields =
          {{.name = "shape", .type = Alias, .fallback = kRequired, .doc = "The Sdf.", .synonym = "source"},
           space_field(),
           tiling_field()},
      .heading = "Sdf as a field"};
  return kSdf;
}

}  // namespace tilewright::schema
