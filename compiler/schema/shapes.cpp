// Sdf and its shapes.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {
namespace {

FieldSpec shape_field(Key<FieldType::Reference> key, std::string_view doc) {
  return field(key, {.fallback = kRequired, .doc = doc, .refers_to = Namespace::Shape});
}

}  // namespace

const BlockSpec& shape() {
  static const std::vector<FieldSpec> kFrame{
      field(key::shape::kPosition, "F2(0.5, 0.5)", "The centre."),
      field(key::shape::kSize, "F2(0.5, 0.5)", "Full width and height.", positive()),
      field(key::shape::kRotation, "0", "Degrees, clockwise.")};
  static const std::vector<FieldSpec> kPair{
      field(key::shape::kA, {.fallback = kRequired,
                             .doc = "The first shapes.",
                             .refers_to = Namespace::Shape,
                             .takes_list = true}),
      field(key::shape::kB, {.doc = "The others. There must be two in all.",
                             .refers_to = Namespace::Shape,
                             .takes_list = true}),
      field(key::shape::kBlend, "0", "The distance over which their outlines are rounded into each other.",
            at_least(0))};
  static const BlockSpec kPath{
      .kind = ShapeKind::Path,
      .doc = "Lines and curves. It is filled by SVG's non-zero rule, unless it has a `stroke`.",
      .fields = {
          field(key::path::kData, kRequired, "As the `d` of an SVG path."),
          field(key::path::kStroke, "",
                "The width of a line along it, with round ends, as a share of the image.", positive(1000)),
          field(key::path::kView, {.fallback = "1",
                                   .doc = "What the image spans in the data's own units.",
                                   .bounds = at_least(1e-6),
                                   .broadcasts = true})}};
  static const BlockSpec kText{
      .kind = ShapeKind::Text,
      .doc = "One line of text, from left to right.",
      .fields = {field(key::text::kText, kRequired, "The line."),
                 field(key::text::kFont,
                       {.fallback = "Sans",
                        .doc = "A TrueType or OpenType file from the root, or a face of the system's DejaVu.",
                        .choices = "Sans SansBold Serif SerifBold Mono MonoBold"}),
                 field(key::shape::kPosition, "F2(0.5, 0.5)",
                       "The middle of the line, halfway up its capitals.", {.limit = 1000}),
                 field(key::shape::kSize, {.fallback = "0.2",
                                           .doc = "The width and the height of an em.",
                                           .bounds = positive(100),
                                           .broadcasts = true}),
                 field(key::text::kAlign,
                       {.fallback = "Center", .doc = "Which part of the line lies at the position."}),
                 field(key::text::kSpacing, "0", "Ems added between letters.", {.limit = 100}),
                 field(key::shape::kRotation, "0", "Degrees, clockwise.")}};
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
  static const BlockSpec kUnion{
      .kind = ShapeKind::Union, .doc = "What is in any of the shapes.", .fields = kPair};
  static const BlockSpec kIntersect{
      .kind = ShapeKind::Intersect, .doc = "What is in all of them.", .fields = kPair};
  static const BlockSpec kSubtract{.kind = ShapeKind::Subtract,
                                   .doc = "What is in any of `a` but in none of `b`.",
                                   .fields = kPair,
                                   .heading = "Subtract in a Shape"};
  static const BlockSpec kExpand{.kind = ShapeKind::Expand, .doc = "Grows a shape.", .fields = kOffset};
  static const BlockSpec kContract{.kind = ShapeKind::Contract, .doc = "Shrinks a shape.", .fields = kOffset};
  static const BlockSpec kShape{.kind = BlockKind::Shape,
                                .doc = "A named distance field. The image spans 0..1.",
                                .names = Namespace::Shape,
                                .children = {{{&kEllipse, &kRectangle, &kCapsule, &kPath, &kText, &kUnion,
                                               &kIntersect, &kSubtract, &kExpand, &kContract},
                                              Count::ExactlyOne}},
                                .heading = "Shape in an Sdf"};
  return kShape;
}

const BlockSpec& sdf_output() {
  static const BlockSpec kOutput{
      .kind = BlockKind::Output,
      .doc = "The shape that the Sdf stands for.",
      .fields = {shape_field(key::output::kCoverage, "White inside, black outside.")},
      .heading = "Output of an Sdf"};
  return kOutput;
}

const BlockSpec& sdf() {
  static const BlockSpec kSdf{
      .kind = BlockKind::Sdf,
      .doc = "A flat shape. Alone it is a 256 x 256 coverage mask.",
      .names = Namespace::Asset,
      .fields = {field(key::kName, "", "A name for people; the id by default."), use_field()},
      .children = {{{&parameter(), &function(), &shape()}}, {{&sdf_output()}, Count::ExactlyOne}}};
  return kSdf;
}

}  // namespace tilewright::schema
