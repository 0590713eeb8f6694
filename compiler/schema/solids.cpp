// Geometry. Its lengths are metres in the placement's local basis.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {
namespace {

using Fields = std::vector<FieldSpec>;

constexpr Bounds kLength{.low = 0.0001, .limit = kMaxReach};
constexpr Bounds kSideCount{.low = 3, .limit = kMostSides};

FieldSpec surface_field(Key<FieldType::Alias> key, std::string_view doc) {
  return field(key, {.doc = doc, .choices = "Host.wall Host.floor Host.ceiling"});
}

Fields surface_fields() {
  return {
      surface_field(key::solid::kSurface,
                    "The textures on the faces that it makes. Required, unless a Group round it has one."),
      surface_field(key::solid::kSurfaceUp,
                    "In place of `surface`, on faces that look within 45° of up in the world."),
      surface_field(key::solid::kSurfaceDown, "Likewise for down.")};
}

FieldSpec operation_field() {
  return field(key::solid::kOperation,
               {.fallback = "Add",
                .doc = "In a Group, what it does to the members before it. Outside one, a Subtract cuts the "
                       "host within its own cell, and never an Add."});
}

FieldSpec collide_field(std::string_view fallback) {
  return field(key::solid::kCollide,
               {.fallback = fallback, .doc = "What stands for it in collision and navigation."});
}

FieldSpec size_field() { return field(key::solid::kSize, "F3(1, 1, 1)", "The box that it fills.", kLength); }

FieldSpec sides_field() { return field(key::solid::kSides, "24", "Facets round it.", kSideCount); }

FieldSpec smooth_field() {
  return field(key::solid::kSmooth, "40",
               "Facets of a curved side share normals where they meet at fewer degrees.", between(0, 90));
}

FieldSpec signed_scale() {
  return field(key::solid::kScale, {.fallback = "1",
                                    .doc = "Multiplies its size, and mirrors it where it is negative.",
                                    .bounds = {.limit = kMaxCount},
                                    .broadcasts = true});
}

Fields copy_fields() {
  return {only_with({.field = "spacing"}, field(key::solid::kRepeat, "I3(1, 1, 1)",
                                                "Equal copies along each axis.", between(1, 64))),
          only_with({.field = "repeat", .above = 1},
                    field(key::solid::kSpacing, "F3(0, 0, 0)", "From one of those to the next.", kMetres)),
          field(key::solid::kCount, "1", "Copies, each with its own `Index` and `Id`.",
                {.low = 0, .limit = kMostCopies}),
          when_field()};
}

Fields placing_fields() {
  return join(
      {field(key::solid::kAnchor, {.fallback = "Corner",
                                   .doc = "The point of its box that goes to `position`: the least corner, "
                                          "the middle of the bottom, or the middle."}),
       field(key::solid::kRotation, "F3(0, 0, 0)", "Degrees about X, then Y, then Z, round that point."),
       field(key::solid::kPosition, "F3(0, 0, 0)", "Where that point goes.", kMetres)},
      copy_fields());
}

/// `own`, and then all that a solid has.
Fields solid_fields(Fields own) {
  own.push_back(operation_field());
  return join(join(join(std::move(own), surface_fields()),
                   {field(key::solid::kUv, {.fallback = "World",
                                            .doc = "By the metre, or the whole image once on each face."}),
                    smooth_field(), collide_field("Mesh")}),
              placing_fields());
}

BlockSpec member(SolidKind kind, std::string_view doc, Fields fields, std::string_view one_of = "") {
  return {.kind = kind,
          .doc = doc,
          .names = Namespace::Solid,
          .fields = std::move(fields),
          .children = {{{&set()}, Count::AtMostOne}},
          .one_of = one_of,
          .is_placed = true};
}

std::vector<BlockSpec> simple_shapes() {
  return {
      member(SolidKind::Box, "A box. Unless it is turned, its corners snap to 0.1 mm.",
             solid_fields({size_field(),
                           field(key::box::kBevel, "0",
                                 "Metres cut off each edge; at most half the least side.", at_least(0))})),
      member(SolidKind::Cylinder, "A cylinder or a cone.",
             solid_fields({size_field(),
                           field(key::solid::kAxis, {.fallback = "Y", .doc = "It runs along this."}),
                           sides_field(),
                           field(key::cylinder::kTaper, "1", "Scales the far end; 0 makes a cone.",
                                 {.low = 0, .limit = kMaxCount})})),
      member(SolidKind::Sphere, "A sphere or an ellipsoid, in half as many bands as it has sides.",
             solid_fields({size_field(), sides_field()})),
      member(SolidKind::Wedge, "A ramp that rises along +Z to its full height.",
             solid_fields({size_field()})),
      member(SolidKind::Stairs,
             "Equal steps that rise along +Z. The first riser is at its near end, and the last tread at its "
             "full height.",
             solid_fields({size_field(), field(key::stairs::kSteps, kRequired, "How many.",
                                               {.low = 1, .limit = kMostSides})})),
      member(
          SolidKind::Arch, "The shape of an opening: upright sides, and then a curve to the crown.",
          solid_fields(
              {size_field(), field(key::arch::kAxis, {.fallback = "Z", .doc = "It runs through along this."}),
               field(key::arch::kRise, "",
                     "The height of the curve. Half the width, the default where it fits, is a semicircle; "
                     "less is segmental, and more is pointed.",
                     kLength),
               field(key::arch::kSegments, "8", "Chords in each half.", {.low = 1, .limit = kMostSides})}))};
}

std::vector<BlockSpec> drawn_shapes() {
  return {
      member(SolidKind::Prism,
             "An outline run along an axis. It has no corner, so `Corner` is the origin of its points.",
             solid_fields({field(key::prism::kPoints, "",
                                 "A polygon in metres, which must not cross or touch itself: (x, y) for the "
                                 "axis Z, (x, z) for Y, and (z, y) for X.",
                                 kMetres),
                           field(key::prism::kShape, {.doc = "An Sdf, whose outline it has, holes included.",
                                                      .referent = Referent::Sdf}),
                           field(key::solid::kSize,
                                 {.fallback = "F2(1, 1)",
                                  .doc = "What the Sdf's image spans; or with three numbers, the whole box.",
                                  .bounds = kLength,
                                  .needs = "shape",
                                  .takes_pair = true}),
                           field(key::solid::kSides, {.doc = "Facets in a full turn of the Sdf's curves. By "
                                                             "default, enough to stay within 0.2 mm.",
                                                      .bounds = kSideCount,
                                                      .needs = "shape"}),
                           field(key::prism::kDepth, "1", "Its length along the axis.", kLength),
                           field(key::solid::kAxis, {.fallback = "Z", .doc = "It runs along this."})}),
             "points shape"),
      member(SolidKind::Lathe,
             "A profile turned about Y. It has no corner, so `Corner` is the origin of its profile.",
             solid_fields({field(key::lathe::kProfile, kRequired,
                                 "Radius and height. Both ends are closed to the axis, and it may fold back, "
                                 "as a cup does.",
                                 kMetres),
                           sides_field()})),
      member(
          SolidKind::Sheet,
          "A rectangle seen from both sides, for banners, water and decals. It takes no part in the CSG, and "
          "does not collide.",
          join({field(key::solid::kSize, kRequired, "One of the three is 0.", {.low = 0, .limit = kMaxReach}),
                field(key::solid::kUv, {.fallback = "Fit", .doc = "By the metre, or the whole image once."})},
               join(surface_fields(), placing_fields())))};
}

BlockSpec part() {
  constexpr Condition kMoves{.field = "motion", .choices = "Swing Slide"};
  Fields fields = solid_fields(
      {field(key::part::kMotion,
             {.fallback = "None", .doc = "How it opens. That is written as an animation."}),
       only_with(kMoves, field(key::solid::kAxis,
                               {.fallback = "Y",
                                .doc = "It swings about this axis of its own, or slides along it."})),
       only_with(kMoves,
                 field(key::part::kTravel, "", "Degrees or metres; by default 90 or 1.", {.limit = 3600})),
       only_with(kMoves,
                 field(key::part::kSeconds, "1", "How long that takes.", {.low = 0.01, .limit = 3600})),
       field(key::part::kNav, {.fallback = "Obstacle", .doc = "The navigation mesh runs through a Gate."}),
       signed_scale()});
  std::erase_if(fields, [](const FieldSpec& spec) { return spec.name == key::solid::kOperation.name; });
  BlockSpec spec =
      member(SolidKind::Part,
             "A Group that stays apart, with its origin at its `position`: a door, or detail whose "
             "copies share one mesh.",
             std::move(fields));
  spec.children.push_back({{&properties()}, Count::AtMostOne});
  return spec;
}

std::vector<BlockSpec> containers() {
  return {
      member(SolidKind::Group,
             "Solids that are combined in order, and then count as one. Members take its surfaces, `uv` and "
             "`smooth` unless they have their own. `Corner` is its origin.",
             solid_fields({signed_scale()})),
      part(),
      member(SolidKind::Use,
             "A Group of another Tile's Geometry and effects. Its Set gives that Tile's parameters.",
             join({field(key::use::kTile, kRequired, "The Tile."), signed_scale(), operation_field(),
                   collide_field("Mesh")},
                  placing_fields())),
      member(SolidKind::Mesh,
             "A prop from an OBJ or glTF file. It keeps its UVs, is never mirrored and takes no part in the "
             "CSG. On a wall its +Z faces the room.",
             join({field(key::mesh::kPath, kRequired, "The `.obj`, `.glb` or `.gltf` file, from the root."),
                   field(key::solid::kSurface, "", "Replaces the file's own materials."),
                   field(key::solid::kPosition, "F3(0, 0, 0)", "Where its origin goes.", kMetres),
                   field(key::solid::kRotation, "F3(0, 0, 0)", "Degrees about its X, then Y, then Z."),
                   field(key::solid::kScale, {.fallback = "1",
                                              .doc = "Multiplies its size.",
                                              .bounds = {.low = 1e-6, .limit = kMaxCount},
                                              .broadcasts = true}),
                   collide_field("None")},
                  copy_fields()))};
}

/// A Group holds Groups, so the specs are tied together once they all have their places.
struct GeometrySchema {
  std::vector<BlockSpec> members;
  BlockSpec geometry{.kind = BlockKind::Geometry,
                     .doc = "The tile's solid detail, in metres in the placement's local basis."};

  GeometrySchema() {
    for (const std::vector<BlockSpec>& some : {simple_shapes(), drawn_shapes(), containers()})
      members.insert(members.end(), some.begin(), some.end());
    ChildSpec any_member{.count = Count::AtLeastOne};
    for (const BlockSpec& spec : members) any_member.kinds.push_back(&spec);
    geometry.children = {any_member};
    for (const SolidKind kind : {SolidKind::Group, SolidKind::Part})
      members[static_cast<std::size_t>(kind)].children.push_back(any_member);
  }
};

}  // namespace

const BlockSpec& geometry() {
  static const GeometrySchema kSchema;
  return kSchema.geometry;
}

}  // namespace tilewright::schema
