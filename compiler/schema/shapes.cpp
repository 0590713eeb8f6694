// Sdf and its shapes.
#include "compiler/schema/schema.hpp"

namespace tilewright::schema {
namespace {

using enum FieldType;

FieldSpec shape_field(std::string_view name, std::string_view doc) {
  return {.name = name, .type = Reference, .fallback = kRequired, .doc = doc, .refers_to = Namespace::Shape};
}

const BlockSpec& shape() {
  static const std::vector<FieldSpec> kFrame{
      {"position", Float2, "F2(0.5, 0.5)", "The centre."},
      {"size", Float2, "F2(0.5, 0.5)", "Full width and height.", positive()},
      {"rotation", Number, "0", "Degrees, clockwise."}};
  static const std::vector<FieldSpec> kPair{shape_field("a", "The first shape."),
                                            shape_field("b", "The second.")};
  static const std::vector<FieldSpec> kOffset{
      shape_field("source", "The shape to change."),
      {"amount", Number, "0", "How far its outline moves.", at_least(0)}};
  static const BlockSpec kEllipse{.kind = "Ellipse", .doc = "An ellipse.", .fields = kFrame};
  static const BlockSpec kRectangle{
      .kind = "RoundedRectangle",
      .doc = "A rectangle with round corners.",
      .fields = join(kFrame, {{"radius", Number, "0.05", "Of the corners; at most half the smaller side.",
                               at_least(0)}})};
  static const BlockSpec kCapsule{.kind = "Capsule",
                                  .doc = "A line with round ends.",
                                  .fields = {{"from", Float2, "F2(0.25, 0.5)", "One end."},
                                             {"to", Float2, "F2(0.75, 0.5)", "The other."},
                                             {"radius", Number, "0.05", "Half the thickness.", at_least(0)}}};
  static const BlockSpec kUnion{.kind = "Union", .doc = "What is in either shape.", .fields = kPair};
  static const BlockSpec kIntersect{.kind = "Intersect", .doc = "What is in both.", .fields = kPair};
  static const BlockSpec kSubtract{.kind = "Subtract",
                                   .doc = "What is in `a` but not in `b`.",
                                   .fields = kPair,
                                   .heading = "Subtract in a Shape"};
  static const BlockSpec kExpand{.kind = "Expand", .doc = "Grows a shape.", .fields = kOffset};
  static const BlockSpec kContract{.kind = "Contract", .doc = "Shrinks a shape.", .fields = kOffset};
  static const BlockSpec kShape{.kind = "Shape",
                                .doc = "A named distance field. The image spans 0..1.",
                                .names = Namespace::Shape,
                                .children = {{{&kEllipse, &kRectangle, &kCapsule, &kUnion, &kIntersect,
                                               &kSubtract, &kExpand, &kContract},
                                              Count::ExactlyOne}},
                                .heading = "Shape in an Sdf"};
  return kShape;
}

}  // namespace

const BlockSpec& sdf() {
  static const BlockSpec kOutput{.kind = "Output",
                                 .doc = "The shape that the Sdf stands for.",
                                 .fields = {shape_field("coverage", "White inside, black outside.")},
                                 .heading = "Output of an Sdf"};
  static const BlockSpec kSdf{.kind = "Sdf",
                              .doc = "A flat shape. Alone it is a 256 x 256 coverage mask.",
                              .names = Namespace::Asset,
                              .fields = {{"name", Text, "", "A name for people; the id by default."}},
                              .children = {{{&shape()}}, {{&kOutput}, Count::ExactlyOne}}};
  return kSdf;
}

}  // namespace tilewright::schema
