// Geometry and effects. Their positions are metres in the placement's local basis.
#include "compiler/schema/schema.hpp"

namespace tilewright::schema {
namespace {

using enum FieldType;

FieldSpec attach() {
  return {.name = "attach",
          .type = Reference,
          .fallback = kRequired,
          .doc = "The Attachment that places it.",
          .refers_to = Namespace::Attachment};
}

}  // namespace

const BlockSpec& geometry() {
  static const std::vector<FieldSpec> kRepeats{
      only_with({.field = "spacing"},
                {"repeat", Int3, "I3(1, 1, 1)", "Copies along each axis.", between(1, 64)}),
      only_with({.field = "repeat", .above = 1},
                {"spacing", Float3, "F3(0, 0, 0)", "From one copy to the next.", kMetres})};
  static const BlockSpec kBox{
      .kind = "Box",
      .doc = "A box added to the host or cut from it. Corners snap to 0.1 mm.",
      .names = Namespace::Solid,
      .fields = join({{.name = "operation",
                       .type = Choice,
                       .fallback = "Add",
                       .doc = "A Subtract cuts the host within its own cell, and never an Add.",
                       .choices = "Add Subtract"},
                      {"surface", Alias, kRequired, "The textures on the faces that it makes."},
                      {"position", Float3, "F3(0, 0, 0)", "The least corner.", kMetres},
                      {"size", Float3, "F3(1, 1, 1)", "Its extent.", {.low = 0.0001, .limit = kMaxReach}}},
                     kRepeats)};
  static const BlockSpec kMesh{
      .kind = "Mesh",
      .doc =
          "A prop from an OBJ file. It keeps its UVs, is never mirrored and takes no part in the CSG. On a "
          "wall its +Z faces the room.",
      .names = Namespace::Solid,
      .fields = join({{"path", Path, kRequired, "The OBJ file, from the root."},
                      {"surface", Alias, "", "Replaces the OBJ's own materials."},
                      {"position", Float3, "F3(0, 0, 0)", "Where its origin goes.", kMetres},
                      {"rotation", Float3, "F3(0, 0, 0)", "Degrees about its X, then Y, then Z."},
                      {.name = "scale",
                       .type = Float3,
                       .fallback = "1",
                       .doc = "Multiplies its size.",
                       .bounds = {.low = 1e-6, .limit = kMaxCount},
                       .broadcasts = true}},
                     kRepeats)};
  static const BlockSpec kGeometry{
      .kind = "Geometry",
      .doc = "The tile's solid detail, in metres in the placement's local basis.",
      .children = {{{&kBox, &kMesh}, Count::AtLeastOne}}};
  return kGeometry;
}

const BlockSpec& attachment() {
  static const BlockSpec kAttachment{
      .kind = "Attachment",
      .doc = "A named point, for effects and for the game.",
      .names = Namespace::Attachment,
      .fields = {{"position", Float3, "F3(0, 0, 0)", "In the local basis.", kMetres},
                 {"direction", Float3, "F3(0, 1, 0)", "Not zero."}}};
  return kAttachment;
}

const BlockSpec& light() {
  static const BlockSpec kLight{
      .kind = "Light",
      .doc = "A point light.",
      .names = Namespace::Light,
      .fields = {attach(),
                 {"color", Colour, "#ffc460", "Its colour."},
                 {"intensity", Number, "1", "Its brightness.", at_least(0)},
                 {"range", Number, "4", "Metres at which it fades out.", at_least(0)},
                 {"flicker", Number, "0", "How much the game should vary it.", at_least(0)},
                 {"lift", Number, "0", "Metres added to its world Y.", kMetres}}};
  return kLight;
}

const BlockSpec& particles() {
  constexpr Bounds kRange{.low = 0, .ordered = true};
  static const BlockSpec kParticles{
      .kind = "Particles",
      .doc = "A particle emitter, passed on for the game to simulate.",
      .names = Namespace::Particles,
      .fields = {
          attach(),
          {"direction", Float3, "F3(0, 1, 0)", "In the local basis."},
          {"spread", Number, "0.7853982", "Radians from that direction.", at_least(0)},
          {"rate", Number, "30", "Particles a second.", at_least(0)},
          {"color", Colour, "#ffa000", "Their colour."},
          {"color_ramp", FourColours, "", "Colours over a particle's life."},
          {"color_variation", Integer, "30", "Random change of each channel.", between(0, 255)},
          {"lifetime", Float2, "F2(0.5, 1.5)", "Seconds, least and most.", kRange},
          {"radius", Float2, "F2(0.05, 0.15)", "Metres, least and most.", kRange},
          {"speed", Float2, "F2(0.5, 1.5)", "Metres a second, least and most.", {.ordered = true}},
          {"spawn_area", Float3, "F3(0, 0, 0)", "The extent of the box that they start in.", at_least(0)},
          {"flame_base", Flag, "false", "Asks for a steady flame at the source."}}};
  return kParticles;
}

}  // namespace tilewright::schema
