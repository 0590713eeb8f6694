// Sdf and its shapes.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {
namespace {

FieldSpec shape_field(Key<FieldType::Reference> key, std::string_view doc) {
  return field(key, {.fallback = kRequired, .doc = doc, .refers_to = Namespace::Shape});
}

const BlockSpec& shape() {
  static const std::vector<FieldSpec> kFrame{
      field(key::shape::kPosition, "F2(0.5, 0.5)", "The centre."),
      field(key::shape::kSize, "F2(0.5, 0.5)", "Full width and height.", positive()),
      field(key::shape::kRotation, "0", "Degrees, clockwise.")};
  static const std::vector<FieldSpec> kPair{shape_field(key::shape::kA, "The first shape."),
                                            shape_field(key::shape::kB, "The second.")};
  static const std::vector<FieldSpec> kOffset{
      shape_field(key::shape::kSource, "The shape to change."),
      field(key::shape::kAmount, "0", "How far its outline moves.", at_least(0))};
  static const BlockSpec kEllipse{.kind = ShapeKind::Ellipse, .doc = "An ellipse.", .fields = kFrame};
  static const BlockSpec kRectangle{
      .kind = ShapeKind::RoundedRectangle,
      .doc = "A rectangle with round corners.",
      .fields = join(kFrame, {field(key::shape::kRadius, "0.05",
                                    "Of the corners; at most half the smaller side.", at_least(0))})};
  static const BlockSpec kCapsule{
      .kind = ShapeKind::Capsule,
      .doc = "A line with round ends.",
      .fields = {field(key::shape::kFrom, "F2(0.25, 0.5)", "One end."),
                 field(key::shape::kTo, "F2(0.75, 0.5)", "The other."),
                 field(key::shape::kRadius, "0.05", "Half the thickness.", at_least(0))}};
  static const BlockSpec kUnion{.kind = ShapeKind::Union, .doc = "What is in either shape.", .fields = kPair};
  static const BlockSpec kIntersect{.kind = ShapeKind::Intersect, .doc = "What is in both.", .fields = kPair};
  static const BlockSpec kSubtract{.kind = ShapeKind::Subtract,
                                   .doc = "What is in `a` but not in `b`.",
                                   .fields = kPair,
                                   .heading = "Subtract in a Shape"};
  static const BlockSpec kExpand{.kind = ShapeKind::Expand, .doc = "Grows a shape.", .fields = kOffset};
  static const BlockSpec kContract{.kind = ShapeKind::Contract, .doc = "Shrinks a shape.", .fields = kOffset};
  static const BlockSpec kShape{.kind = BlockKind::Shape,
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
  static const BlockSpec kOutput{
      .kind = BlockKind::Output,
      .doc = "The shape that the Sdf stands for.",
      .fields = {shape_field(key::output::kCoverage, "White inside, black outside.")},
      .heading = "Output of an Sdf"};
  static const BlockSpec kSdf{.kind = BlockKind::Sdf,
                              .doc = "A flat shape. Alone it is a 256 x 256 coverage mask.",
                              .names = Namespace::Asset,
                              .fields = {field(key::kName, "", "A name for people; the id by default.")},
                              .children = {{{&shape()}}, {{&kOutput}, Count::ExactlyOne}}};
  return kSdf;
}

}  // namespace tilewright::schema
