// Geometry and effects. Their positions are metres in the placement's local basis.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {
namespace {

FieldSpec attach() {
  return field(
      key::effect::kAttach,
      {.fallback = kRequired, .doc = "The Attachment that places it.", .refers_to = Namespace::Attachment});
}

}  // namespace

const BlockSpec& geometry() {
  static const std::vector<FieldSpec> kRepeats{
      only_with({.field = "spacing"},
                field(key::solid::kRepeat, "I3(1, 1, 1)", "Copies along each axis.", between(1, 64))),
      only_with({.field = "repeat", .above = 1},
                field(key::solid::kSpacing, "F3(0, 0, 0)", "From one copy to the next.", kMetres))};
  static const BlockSpec kBox{
      .kind = BlockKind::Box,
      .doc = "A box added to the host or cut from it. Corners snap to 0.1 mm.",
      .names = Namespace::Solid,
      .fields = join(
          {field(
               key::box::kOperation,
               {.fallback = "Add", .doc = "A Subtract cuts the host within its own cell, and never an Add."}),
           field(key::solid::kSurface, kRequired, "The textures on the faces that it makes."),
           field(key::solid::kPosition, "F3(0, 0, 0)", "The least corner.", kMetres),
           field(key::box::kSize, "F3(1, 1, 1)", "Its extent.", {.low = 0.0001, .limit = kMaxReach})},
          kRepeats)};
  static const BlockSpec kMesh{
      .kind = BlockKind::Mesh,
      .doc =
          "A prop from an OBJ file. It keeps its UVs, is never mirrored and takes no part in the CSG. On a "
          "wall its +Z faces the room.",
      .names = Namespace::Solid,
      .fields = join({field(key::mesh::kPath, kRequired, "The OBJ file, from the root."),
                      field(key::solid::kSurface, "", "Replaces the OBJ's own materials."),
                      field(key::solid::kPosition, "F3(0, 0, 0)", "Where its origin goes.", kMetres),
                      field(key::mesh::kRotation, "F3(0, 0, 0)", "Degrees about its X, then Y, then Z."),
                      field(key::mesh::kScale, {.fallback = "1",
                                                .doc = "Multiplies its size.",
                                                .bounds = {.low = 1e-6, .limit = kMaxCount},
                                                .broadcasts = true})},
                     kRepeats)};
  static const BlockSpec kGeometry{
      .kind = BlockKind::Geometry,
      .doc = "The tile's solid detail, in metres in the placement's local basis.",
      .children = {{{&kBox, &kMesh}, Count::AtLeastOne}}};
  return kGeometry;
}

const BlockSpec& attachment() {
  static const BlockSpec kAttachment{
      .kind = BlockKind::Attachment,
      .doc = "A named point, for effects and for the game.",
      .names = Namespace::Attachment,
      .fields = {field(key::attachment::kPosition, "F3(0, 0, 0)", "In the local basis.", kMetres),
                 field(key::attachment::kDirection, "F3(0, 1, 0)", "Not zero.")}};
  return kAttachment;
}

const BlockSpec& light() {
  static const BlockSpec kLight{
      .kind = BlockKind::Light,
      .doc = "A point light.",
      .names = Namespace::Light,
      .fields = {attach(), field(key::effect::kColor, "#ffc460", "Its colour."),
                 field(key::light::kIntensity, "1", "Its brightness.", at_least(0)),
                 field(key::light::kRange, "4", "Metres at which it fades out.", at_least(0)),
                 field(key::light::kFlicker, "0", "How much the game should vary it.", at_least(0)),
                 field(key::light::kLift, "0", "Metres added to its world Y.", kMetres)}};
  return kLight;
}

const BlockSpec& particles() {
  constexpr Bounds kRange{.low = 0, .ordered = true};
  static const BlockSpec kParticles{
      .kind = BlockKind::Particles,
      .doc = "A particle emitter, passed on for the game to simulate.",
      .names = Namespace::Particles,
      .fields = {
          attach(), field(key::particles::kDirection, "F3(0, 1, 0)", "In the local basis."),
          field(key::particles::kSpread, "0.7853982", "Radians from that direction.", at_least(0)),
          field(key::particles::kRate, "30", "Particles a second.", at_least(0)),
          field(key::effect::kColor, "#ffa000", "Their colour."),
          field(key::particles::kColorRamp, "", "Colours over a particle's life."),
          field(key::particles::kColorVariation, "30", "Random change of each channel.", between(0, 255)),
          field(key::particles::kLifetime, "F2(0.5, 1.5)", "Seconds, least and most.", kRange),
          field(key::particles::kRadius, "F2(0.05, 0.15)", "Metres, least and most.", kRange),
          field(key::particles::kSpeed, "F2(0.5, 1.5)", "Metres a second, least and most.",
                {.ordered = true}),
          field(key::particles::kSpawnArea, "F3(0, 0, 0)", "The extent of the box that they start in.",
                at_least(0)),
          field(key::particles::kFlameBase, "false", "Asks for a steady flame at the source.")}};
  return kParticles;
}

}  // namespace tilewright::schema
